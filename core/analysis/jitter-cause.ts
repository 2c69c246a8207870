import type { Vec3 } from '../../protocol/frame';
import { isPositive } from '../math/scalar';
import { mean, median, sum } from '../math/statistics';
import { length } from '../math/vector';
import type { Blame } from './blame';
import { isOnGrid, type Jolt, misfit } from './jolt';
import type { Sample } from './signals/sample';
import { duration, figure, meters, quoted } from './words/units';

type StepOf = (sample: Sample) => Vec3;

/** How much roughness a model may leave: in general, and where a hand on a mouse could be the source. */
const GOOD_FIT = 0.3;
const EXACT_FIT = 0.08;

const cameraStep: StepOf = (sample) => sample.step;
const targetStep: StepOf = (sample) => sample.targetStep;
const turnStep: StepOf = (sample) => sample.turn;
const stepsOf = (jolt: Jolt, stepOf: StepOf): Vec3[] => jolt.samples.slice(1).map(stepOf);

/**
 * Why a stretch of jolts happened, found by trying each mechanism's own model on them. Gives nothing when none fits,
 * and an empty blame when the steps are plainly mechanical but more than one mechanism would give them. `recent` is the
 * latest samples, jolts or not.
 */
export function blameJitter(jolts: Jolt[], recent: Sample[], unitsPerMeter: number): Blame | undefined {
  const mostly = (test: (jolt: Jolt) => boolean): boolean => jolts.filter(test).length > jolts.length / 2;
  const { target, camera } = jolts[0].samples[2];
  const isFlat = isPositive(camera.orthoHeight);
  const inEitherUnit = (grid: number, test: (size: number) => boolean): boolean =>
    test(grid) || test(grid * unitsPerMeter);
  /** Pixels and floats snap to powers of two; a physics step is that small and that round only by chance. */
  const isBinary = (grid: number): boolean =>
    (isFlat || grid < 0.07) &&
    inEitherUnit(grid, (size) => Math.abs(Math.log2(size) - Math.round(Math.log2(size))) < 0.002);

  // One tick of a slow clock jolts a smoothed camera for several frames.
  const byTarget = jolts.filter((jolt) => jolt.target > 0.4 * jolt.meters);
  if (target && byTarget.length >= Math.max(5, jolts.length / 4)) {
    const name = quoted(target.name);
    if (misfitBy(perFrame, recent, targetStep) < GOOD_FIT) return unevenDt(name, jolts);
    const grid = gridOf(byTarget, targetStep);
    if (grid && isBinary(grid)) return rounding(`The position of ${name}`, grid);
    const tick = tickOf(byTarget, targetStep);
    if (tick) return slowerClock(name, byTarget, targetStep, tick);
    return grid ? rounding(`The position of ${name}`, grid) : undefined;
  }

  const moves = mostly((jolt) => jolt.camera > 0.4 * jolt.meters);
  const stepOf = moves ? cameraStep : turnStep;
  const pace = median(jolts.map((jolt) => length(jolt.samples[2].targetStep)));
  // A mouse reports in whole counts and at its own rate, which can pass for any of the mechanisms below.
  const maySteer = mostly((jolt) => jolt.turn > 0.2 * jolt.camera) && !(pace > 0 && jolts.some(standsStill));
  const [asLate, asFixed] = [oneFrameLate, perFrame].map((clock) => misfitBy(clock, recent, stepOf));
  if (Math.min(asLate, asFixed) < (maySteer ? EXACT_FIT : GOOD_FIT)) {
    return asLate < asFixed
      ? late('Each of its steps fits the length of the frame before.')
      : unevenDt('The camera', jolts);
  }
  if (!moves) return undefined;

  const grid = gridOf(jolts, cameraStep);
  if (grid && isBinary(grid)) return rounding("The camera's position", grid);
  if (skipsAndCatchesUp(jolts)) return late('It runs before its target in some frames and after it in others.');
  const tick = jolts.some(standsStill) ? tickOf(jolts, cameraStep) : undefined;
  const isRound = grid && inEitherUnit(grid, (size) => isOnGrid(Math.max(size, 1 / size), 1) && size > 0.009);
  if (grid && (target || !tickOf(jolts, cameraStep)) && (isRound || !maySteer))
    return rounding("The camera's position", grid);
  if (!tick || maySteer) return undefined;
  return grid ? {} : slowerClock(target ? 'The camera' : 'The camera, or what it follows,', jolts, cameraStep, tick);
}

const standsStill = (jolt: Jolt): boolean => stepsOf(jolt, cameraStep).some((step) => length(step) === 0);

/** Whether the camera makes none, one or two of its target's steps in each frame, and each of these sometimes. */
function skipsAndCatchesUp(jolts: Jolt[]): boolean {
  const counts = jolts.flatMap(({ samples }) =>
    samples.map(({ step, targetStep }) => length(step) / length(targetStep)),
  );
  const near = [0, 1, 2].map((whole) => counts.filter((count) => Math.abs(count - whole) < 0.04).length);
  return Math.min(...near) > 0 && sum(near) > 0.9 * counts.length;
}

/** How long a sample's step is taken to last. */
type Clock = (sample: Sample, before: Sample) => number;
const ownTime: Clock = (sample) => sample.dt;
const oneFrameLate: Clock = (_, before) => before.dt;
const perFrame: Clock = () => 1;

/** How rough the steps are when timed by another clock, as a part of how rough they are by their own. */
function misfitBy(clock: Clock, samples: Sample[], stepOf: StepOf): number {
  const steps = samples.slice(1).map(stepOf);
  const roughness = (by: Clock): number => {
    const seconds = samples.slice(1).map((sample, i) => by(sample, samples[i]));
    return sum(steps.slice(2).map((_, i) => misfit(steps.slice(i, i + 3), seconds.slice(i, i + 3))));
  };
  return roughness(clock) / roughness(ownTime);
}

/** Metres in one tick, when most steps are a small whole number of ticks, and not always the same number. */
function tickOf(jolts: Jolt[], stepOf: StepOf): number | undefined {
  const triples = jolts.map((jolt) => stepsOf(jolt, stepOf).map(length));
  const uneven = triples.filter((lengths) => Math.min(...lengths) < 0.85 * Math.max(...lengths));
  const ticks = uneven.flatMap((lengths) => {
    const least = Math.min(...lengths.filter((step) => step > 0.02 * Math.max(...lengths)));
    const isTick = (tick: number): boolean =>
      tick < Infinity && lengths.every((step) => Math.abs(step / tick - Math.round(step / tick)) < 0.08);
    return [1, 2, 3, 4].map((count) => least / count).find(isTick) ?? [];
  });
  return ticks.length >= Math.max(2, 0.8 * uneven.length, 0.15 * jolts.length) ? median(ticks) : undefined;
}

/** Metres between grid lines, when the steps along the roughest axis are all whole numbers of them. */
function gridOf(jolts: Jolt[], stepOf: StepOf): number | undefined {
  const triples = jolts.map((jolt) => stepsOf(jolt, stepOf));
  const changes = [0, 1, 2].map((axis) =>
    triples.flatMap(([a, b, c]) => [Math.abs(b[axis] - a[axis]), Math.abs(c[axis] - b[axis])]),
  );
  const roughness = changes.map(sum);
  // A diagonal is as rough along two axes, and the choice must not hang on which comes first.
  const axes = [0, 1, 2].filter((axis) => roughness[axis] > 0.99 * Math.max(...roughness));
  const steps = axes.flatMap((axis) => triples.flat().map((step) => Math.abs(step[axis])));
  // A grid much finer than the jolts did not cause them.
  const finest = median(jolts.map((jolt) => jolt.meters)) / 6;
  const grid = Math.min(...[...axes.flatMap((axis) => changes[axis]), ...steps].filter((size) => size > finest));
  // A camera that flips between two far places is on a grid too, but nobody rounds to a fifth of the picture.
  return grid < jolts[0].viewHeight / 5 && steps.every((step) => isOnGrid(step, grid)) ? grid : undefined;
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
  const dts = jolts.flatMap((jolt) => jolt.samples.map((sample) => sample.dt));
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
