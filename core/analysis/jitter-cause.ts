import type { Vec3 } from '../../protocol/frame';
import { length } from '../math/vector';
import type { Blame } from './blame';
import { isOnGrid, type Jolt, misfit } from './jolt';
import { isPositive, type Sample } from './sample';
import { mean, median, sum } from './statistics';
import { duration, figure, meters, quoted } from './words';

type StepOf = (sample: Sample) => Vec3;

const cameraStep: StepOf = (sample) => sample.step;
const targetStep: StepOf = (sample) => sample.targetStep;
const turnStep: StepOf = (sample) => sample.turn;
const stepsOf = (jolt: Jolt, stepOf: StepOf): Vec3[] => jolt.samples.slice(1).map(stepOf);

/**
 * Why a stretch of jolts happened, found by trying each mechanism's own model on them. Gives nothing when none fits,
 * and an empty blame when the steps are plainly mechanical but more than one mechanism would give them.
 */
export function blameJitter(jolts: Jolt[], unitsPerMeter: number): Blame | undefined {
  const total = (part: 'camera' | 'target' | 'turn' | 'meters'): number => sum(jolts.map((jolt) => jolt[part]));
  const { target, camera } = jolts[0].samples[2];
  const isFlat = isPositive(camera.orthoHeight);
  /** Pixels and floats snap to powers of two; a physics step is that small and that round only by chance. */
  const isBinary = (grid: number): boolean =>
    isOnGrid(Math.log2(grid * unitsPerMeter), 1) && (isFlat || grid * unitsPerMeter < 0.07);

  if (target && total('target') > 0.4 * total('meters')) {
    const name = quoted(target.name);
    const grid = gridOf(jolts, targetStep);
    if (grid && isBinary(grid)) return rounding(`The position of ${name}`, grid);
    if (fitsClock(jolts, targetStep, perFrame)) return unevenDt(name, jolts);
    const tick = tickOf(jolts, targetStep);
    if (tick) return slowerClock(name, jolts, targetStep, tick);
    return grid ? rounding(`The position of ${name}`, grid) : undefined;
  }

  const moves = total('camera') > 0.4 * total('meters');
  const stepOf = moves ? cameraStep : turnStep;
  if (fitsClock(jolts, stepOf, oneFrameLate)) return late('Each of its steps fits the length of the frame before.');
  if (fitsClock(jolts, stepOf, perFrame)) return unevenDt('The camera', jolts);
  if (!moves) return undefined;

  const grid = gridOf(jolts, cameraStep);
  const tick = tickOf(jolts, cameraStep);
  const pace = median(jolts.map((jolt) => length(jolt.samples[2].targetStep)));
  if (tick && Math.abs(tick / pace - 1) < 0.03 && !(grid && isBinary(grid))) {
    return late('It runs before its target in some frames and after it in others.');
  }
  if (grid && (target || !tick || isBinary(grid))) return rounding("The camera's position", grid);
  // A mouse that reports less often than the display also moves an orbit in whole steps.
  const isOrbit = total('turn') > 0.2 * total('camera') && !(pace > 0 && jolts.some(standsStill));
  if (!tick || isOrbit) return undefined;
  return grid ? {} : slowerClock(target ? 'The camera' : 'The camera, or what it follows,', jolts, cameraStep, tick);
}

const standsStill = (jolt: Jolt): boolean => stepsOf(jolt, cameraStep).some((step) => length(step) === 0);

type Clock = (samples: Jolt['samples']) => number[];
const ownTime: Clock = ([, before, at, after]) => [before.dt, at.dt, after.dt];
const oneFrameLate: Clock = ([older, before, at]) => [older.dt, before.dt, at.dt];
const perFrame: Clock = () => [1, 1, 1];

/** Whether the steps are smooth once they are timed by another clock than their own. */
function fitsClock(jolts: Jolt[], stepOf: StepOf, clock: Clock): boolean {
  const roughness = (by: Clock): number => sum(jolts.map((jolt) => misfit(stepsOf(jolt, stepOf), by(jolt.samples))));
  return roughness(clock) < 0.3 * roughness(ownTime);
}

/** Metres in one tick, when most steps are a small whole number of ticks. */
function tickOf(jolts: Jolt[], stepOf: StepOf): number | undefined {
  const ticks = jolts.flatMap((jolt) => {
    const lengths = stepsOf(jolt, stepOf).map(length);
    const least = Math.min(...lengths.filter((step) => step > 0.02 * Math.max(...lengths)));
    const isTick = (tick: number): boolean =>
      lengths.every((step) => Math.abs(step / tick - Math.round(step / tick)) < 0.08);
    // Steps that differ by less than a tick do not show one.
    const isRough = (tick: number): boolean =>
      Math.max(...lengths) - least > tick / 2 || Math.min(...lengths) < tick / 2 || jolt.meters > tick / 20;
    return (
      [1, 2, 3, 4].map((count) => least / count).find((tick) => tick < Infinity && isTick(tick) && isRough(tick)) ?? []
    );
  });
  const uneven = jolts.filter((jolt) => {
    const lengths = stepsOf(jolt, stepOf).map(length);
    return Math.min(...lengths) < 0.85 * Math.max(...lengths);
  });
  return ticks.length >= 0.75 * jolts.length && uneven.length >= 0.2 * jolts.length ? median(ticks) : undefined;
}

/** Metres between grid lines, when the steps along the roughest axis are all whole numbers of them. */
function gridOf(jolts: Jolt[], stepOf: StepOf): number | undefined {
  const triples = jolts.map((jolt) => stepsOf(jolt, stepOf));
  const changes = [0, 1, 2].map((axis) =>
    triples.flatMap(([a, b, c]) => [Math.abs(b[axis] - a[axis]), Math.abs(c[axis] - b[axis])]),
  );
  const roughness = changes.map(sum);
  const axis = roughness.indexOf(Math.max(...roughness));
  const steps = triples.flat().map((step) => Math.abs(step[axis]));
  const noise = Math.max(...changes[axis]) / 100;
  const grid = Math.min(...[...changes[axis], ...steps].filter((size) => size > noise));
  return grid > 0 && grid < Infinity && steps.every((step) => isOnGrid(step, grid)) ? grid : undefined;
}

function slowerClock(who: string, jolts: Jolt[], stepOf: StepOf, tick: number): Blame {
  const dt = mean(jolts.map((jolt) => jolt.samples[2].dt));
  const stalls = jolts.some((jolt) => stepsOf(jolt, stepOf).some((step) => length(step) < tick / 2));
  const pattern = stalls ? 'stands still in some frames' : 'makes more ticks in some frames than in others';
  return {
    cause: {
      kind: 'target-clock',
      text: `${who} moves in ticks of ${meters(tick)} on another clock than the ${figure(1 / dt)} Hz of the frames, and so ${pattern}.`,
    },
    fix: 'Interpolate between the last two physics steps for drawing, and follow the interpolated position every frame.',
  };
}

function unevenDt(who: string, jolts: Jolt[]): Blame {
  const dts = jolts.flatMap((jolt) => ownTime(jolt.samples));
  const range = `${duration(Math.min(...dts))} to ${duration(Math.max(...dts))}`;
  return {
    cause: { kind: 'uneven-dt', text: `${who} moves as far in every frame, while frames last from ${range}.` },
    fix: "Scale each step by that frame's own dt, and give the camera and its target the same dt.",
  };
}

function late(evidence: string): Blame {
  return {
    cause: { kind: 'update-order', text: `The camera is one frame late. ${evidence}` },
    fix: 'Update the camera after its target has moved, last before drawing.',
  };
}

function rounding(what: string, grid: number): Blame {
  return {
    cause: { kind: 'rounding', text: `${what} snaps to a grid of ${meters(grid)}.` },
    fix: 'Keep the exact position, and snap the camera and its target together only when drawing. Far from the origin, move the origin.',
  };
}
