import type { Vec3 } from '../../../protocol/frame';
import { isPositive } from '../../math/scalar';
import { dot, length, subtract } from '../../math/vector';
import type { CauseOf } from '../causes/kinds';
import { SAME_TIME, type Sample, turnVector } from '../signals/sample';
import type { Context, ViewDetector } from './detector';
import { ConstantRun } from './patterns/constant';
import { DtSquaredFinder } from './patterns/dt-squared';
import type { Symptoms } from './symptoms';

type Rule = 'frame-rate-dependent';

/** A mistake that keeps some quantity the same in frames of any length. */
interface Model {
  what: Symptoms[Rule]['what'];
  /** Nothing when the frame cannot tell, and 0 when it does not fit at all. */
  valueOf(sample: Sample, before: Sample): number | undefined;
  /** The greatest value over the least, in one run. */
  within: number;
  /** The cause, once a run of uneven frames proves it. */
  prove(run: ConstantRun, sample: Sample, dtSpread: number): CauseOf<Rule> | undefined;
}

/** How many frames must agree. */
const FEWEST_FRAMES = 10;
/** Metres and degrees. Smaller steps, and changes of a step a tenth as large, are mostly rounding. */
const LEAST_STEP = 1e-4;
const LEAST_TURN = 1e-3;
const LEAST_ZOOM = 0.01;
/** The squared cosine of 18°. A step within that of the way to go points along it. */
const ALONG = 0.9;
/** Smoothing covers between these parts of the way. A camera locked to its goal covers all of it, and rightly. */
const SHARES = { least: 0.002, most: 0.9, within: 1.07 };
/** Seconds. A fixed clock skips or doubles a tick within that. */
const SHORTEST_SMOOTHING = 0.4;
/** A camera whose speed changes by under this part of what dt does moves by dt. */
const KEEPS_SPEED = 0.4;
/** With fewer frames of another length than this, they may agree by chance, and so must agree exactly. */
const FEW_ODD_FRAMES = 3;
const EXACTLY = 0.003;
/** Otherwise the quantity may vary by this part of what dt does. */
const IGNORES_DT = 0.2;
/** A fixed step is the same within rounding, and is worth a finding from these m/s and °/s. */
const FIXED_STEP = { within: 1.02, speed: 0.1, turnRate: 1 };
/** Pixels in a frame, from which whole counts are a fine enough measure, and how exactly a turn must follow them. */
const BY_MOUSE = { pixels: 3, within: 1.03 };
/** Seconds. It is one line of code, however often the camera stops and starts. */
const SAME_LINE_OF_CODE = 8;

export const frameRateDependent: ViewDetector<Rule> = (context) => {
  const watchers = modelsOf(context).map((model) => watch(context, model));
  const squares = new DtSquaredFinder();
  const dts = { least: Infinity, most: 0 };
  return (sample, shot) => {
    const before = shot[shot.length - 2];
    if (!isPositive(before?.dt)) return;
    dts.least = Math.min(dts.least, sample.dt);
    dts.most = Math.max(dts.most, sample.dt);
    if (shot.length > FEWEST_FRAMES && dts.most > dts.least * (1 + context.limits.dtSpread / 100)) context.judged();
    for (const watcher of watchers) watcher(sample, before);
    const squared = squares.push(shot, context.limits.dtSpread / 100);
    if (!squared) return;
    const { start, shortestDt, longestDt } = squared;
    const symptom = { what: 'rotation', shortestDt, longestDt } as const;
    const kind = 'input-times-dt';
    context.report({
      start,
      end: sample.time,
      size: 0,
      symptom,
      cause: { kind },
      key: kind,
      joinWithin: SAME_LINE_OF_CODE,
    });
  };
};

function modelsOf({ world: { space } }: Context<Rule>): Model[] {
  let lastZoom = 0;
  return [
    smoothing('position', ({ desired, step, dt }, before) => {
      if (!desired) return undefined;
      // A goal that is worked out from the camera's own last step is always so many steps ahead, and proves nothing.
      const byLength = Math.log(dt / before.dt);
      if (Math.abs(Math.log(length(step) / length(before.step)) - byLength) < KEEPS_SPEED * Math.abs(byLength))
        return 0;
      return shareOf(step, subtract(desired, before.position), LEAST_STEP);
    }),
    // With an unknown offset from the target, differences of steps still show the part. With no target, the goal is still.
    smoothing('position', ({ step, targetStep }, before) =>
      shareOf(subtract(step, before.step), subtract(targetStep, before.step), LEAST_STEP / 10),
    ),
    smoothing('position', ({ step }, before) => shareOf(subtract(before.step, step), before.step, LEAST_STEP / 10)),
    smoothing('rotation', ({ turn, camera }, before) =>
      camera.desiredRotation && before.rotation
        ? shareOf(turn, turnVector(before.rotation, space.cameraRotation(camera.desiredRotation)), LEAST_TURN)
        : shareOf(subtract(before.turn, turn), before.turn, LEAST_TURN),
    ),
    smoothing('field of view', (sample, before) => {
      const step = (sample.camera.fov ?? 0) - (before.camera.fov ?? 0);
      const share = Math.abs(lastZoom) > LEAST_ZOOM ? 1 - step / lastZoom : undefined;
      lastZoom = step;
      return share;
    }),
    {
      what: 'rotation',
      valueOf: ({ turn, aiming, dt }, before) =>
        aiming || dot(turn, before.turn) < 0 || length(turn) < FIXED_STEP.turnRate * dt ? 0 : length(turn),
      within: FIXED_STEP.within,
      prove: (run) => (run.outlastsTicks ? { kind: 'per-frame-step', stepAngle: run.most } : undefined),
    },
    {
      what: 'position',
      valueOf: ({ step, aiming, dt }, before) =>
        aiming || dot(step, before.step) < 0 || length(step) < FIXED_STEP.speed * dt ? 0 : length(step),
      within: FIXED_STEP.within,
      // Under frames that merely come unevenly the speed does not change, and what shows is jitter.
      prove: ({ longestSteadyDt, shortestSteadyDt, outlastsTicks, most }, _, dtSpread) =>
        outlastsTicks && longestSteadyDt > (1 + 2 * dtSpread) * shortestSteadyDt
          ? { kind: 'per-frame-step', stepLength: most }
          : undefined,
    },
    {
      what: 'rotation',
      valueOf: ({ turn, input: { across }, dt }) =>
        Math.abs(across) < BY_MOUSE.pixels ? undefined : Math.abs(turn[1] / across / dt),
      within: BY_MOUSE.within,
      prove: ({ oddFrames }) => (oddFrames > 1 ? { kind: 'input-times-dt' } : undefined),
    },
  ];
}

function smoothing(what: Model['what'], partOfWay: Model['valueOf']): Model {
  return {
    what,
    valueOf: (sample, before) => {
      const share = partOfWay(sample, before);
      return share === undefined || (share > SHARES.least && share < SHARES.most) ? share : 0;
    },
    within: SHARES.within,
    prove: (run, { traits }) => {
      // Smoothing in each tick of a fixed clock is sound, and looks the same for as long as each frame has one tick.
      if (!run.outlastsTicks && (traits.hasStalled || run.hasStalled || run.seconds < SHORTEST_SMOOTHING))
        return undefined;
      const share = (run.least + run.most) / 2;
      const frames = -Math.LN2 / Math.log(1 - share);
      const halfLives = { shortestHalfLife: frames * run.shortestDt, longestHalfLife: frames * run.longestDt };
      return { kind: 'per-frame-smoothing', share, ...halfLives };
    },
  };
}

/** `step` as a part of `way`, if it points along it. */
function shareOf(step: Vec3, way: Vec3, least: number): number | undefined {
  const squared = dot(step, step);
  if (squared < least * least) return undefined;
  const along = dot(step, way);
  return along > 0 && along * along > ALONG * squared * dot(way, way) ? along / dot(way, way) : 0;
}

function watch({ limits, report }: Context<Rule>, model: Model): (sample: Sample, before: Sample) => void {
  const dtSpread = limits.dtSpread / 100;
  let run: ConstantRun | undefined;
  const last: { value: number; sample?: Sample } = { value: 0 };
  return (sample, before) => {
    const value = model.valueOf(sample, before);
    if (run && model.what === 'position' && length(before.step) === 0 && before.time - before.dt <= run.end + SAME_TIME)
      run.hasStalled ||= length(sample.step) > LEAST_STEP;
    if (value === undefined) return;
    if (!(value > 0)) {
      run = undefined;
      last.value = 0;
      return;
    }
    // Most values are unlike the last, and begin no run.
    const isAlike = Math.max(value, last.value) <= model.within * Math.min(value, last.value);
    if (!run?.admits(value, model.within))
      run = isAlike && last.sample ? new ConstantRun(last.value, last.sample) : undefined;
    last.value = value;
    last.sample = sample;
    if (!run) return;
    run.add(value, sample);
    const { frames, unevenness, shortestDt, longestDt } = run;
    if (frames < FEWEST_FRAMES || unevenness <= dtSpread) return;
    if (run.most / run.least - 1 > (run.oddFrames < FEW_ODD_FRAMES ? EXACTLY : IGNORES_DT * unevenness)) return;
    const cause = model.prove(run, sample, dtSpread);
    if (!cause) return;
    report({
      start: run.start,
      end: sample.time,
      size: longestDt / shortestDt,
      symptom: { what: model.what, shortestDt, longestDt },
      cause,
      key: cause.kind,
      joinWithin: SAME_LINE_OF_CODE,
      // A long frame leaves the camera short by the way that it should have gone.
      reach: (2 * length(before.step) * Math.max(sample.dt, before.dt)) / Math.min(sample.dt, before.dt),
    });
  };
}
