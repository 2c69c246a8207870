import type { Vec3 } from '../../../protocol/frame';
import { isPositive } from '../../math/scalar';
import { dot, length, subtract } from '../../math/vector';
import type { RuleContext, ViewRule } from '../rule';
import { type Sample, turnVector } from '../signals/sample';
import { duration, lasting, percent } from '../words/units';

type Context = RuleContext<'frame-rate-dependent'>;
/** The part of the way left that one frame covered, by one model of what the camera follows. */
type Model = (sample: Sample, before: Sample) => number | undefined;

/** Frames that cover about the same part of the way. `least` and `most` are their lengths, in seconds. */
interface Run {
  start: number;
  end: number;
  frames: number;
  /** Frames whose length is unlike the first one's. */
  firstDt: number;
  unlike: number;
  leastShare: number;
  mostShare: number;
  least: number;
  most: number;
}

/** How many frames must agree, and to within what ratio. */
const RUN = 10;
const SAME_SHARE = 1.07;
/** Metres and degrees. Smaller steps are mostly rounding. */
const LEAST_STEP = 1e-4;
const LEAST_TURN = 1e-3;

export const frameRateDependent: ViewRule<'frame-rate-dependent'> = (context) => {
  const { space } = context.world;
  const towardGoal: Model = ({ desired, step }, before) =>
    desired && shareOf(step, subtract(desired, before.position), LEAST_STEP);
  // With an unknown offset from the target, differences of steps still show the part. With no target, the goal is still.
  const towardTarget: Model = ({ step, targetStep }, before) =>
    shareOf(subtract(step, before.step), subtract(targetStep, before.step), LEAST_STEP / 10);
  const towardRest: Model = ({ step }, before) => shareOf(subtract(before.step, step), before.step, LEAST_STEP / 10);
  const turning: Model = ({ turn, camera }, before) => {
    if (!camera.desiredRotation || !before.rotation) {
      return shareOf(subtract(before.turn, turn), before.turn, LEAST_TURN);
    }
    return shareOf(turn, turnVector(before.rotation, space.cameraRotation(camera.desiredRotation)), LEAST_TURN);
  };
  let lastZoom = 0;
  const zooming: Model = (sample, before) => {
    const step = (sample.camera.fov ?? 0) - (before.camera.fov ?? 0);
    const share = Math.abs(lastZoom) > 10 * LEAST_TURN ? 1 - step / lastZoom : undefined;
    lastZoom = step;
    return share;
  };
  const watchers = [
    watch(context, towardGoal, 'position'),
    watch(context, towardTarget, 'position'),
    watch(context, towardRest, 'position'),
    watch(context, turning, 'rotation'),
    watch(context, zooming, 'field of view'),
  ];
  const dts = { least: Infinity, most: 0 };
  return (sample, shot) => {
    const before = shot[shot.length - 2];
    if (!isPositive(before?.dt)) return;
    dts.least = Math.min(dts.least, sample.dt);
    dts.most = Math.max(dts.most, sample.dt);
    if (shot.length > RUN && dts.most > dts.least * (1 + context.limits.dtSpread / 100)) context.judged();
    for (const watcher of watchers) watcher(sample, before);
  };
};

/** `step` as a part of `way`, if it points along it. */
function shareOf(step: Vec3, way: Vec3, least: number): number | undefined {
  const squared = dot(step, step);
  if (squared < least * least) return undefined;
  const along = dot(step, way);
  return along > 0 && along * along > 0.9 * squared * dot(way, way) ? along / dot(way, way) : 0;
}

/** Looks for a run of frames that all cover the same part of the way, though they differ in length. */
function watch({ limits, report }: Context, model: Model, what: string): (sample: Sample, before: Sample) => void {
  let run: Run | undefined;
  return (sample, before) => {
    const share = model(sample, before);
    if (share === undefined) return;
    // A camera locked to its goal covers all the way in every frame, and rightly.
    if (!(share > 0.002 && share < 0.9)) {
      run = undefined;
      return;
    }
    const { dt, time } = sample;
    if (!run || Math.max(run.mostShare, share) > SAME_SHARE * Math.min(run.leastShare, share)) {
      run = {
        start: before.time,
        end: time,
        frames: 0,
        firstDt: dt,
        unlike: 0,
        leastShare: share,
        mostShare: share,
        least: dt,
        most: dt,
      };
    }
    // A run goes on across a rest, so that two moves at different frame rates are compared.
    if (time - run.end > 1) run.start = before.time;
    run.end = time;
    run.frames++;
    if (Math.abs(dt / run.firstDt - 1) > 0.05) run.unlike++;
    run.leastShare = Math.min(run.leastShare, share);
    run.mostShare = Math.max(run.mostShare, share);
    run.least = Math.min(run.least, dt);
    run.most = Math.max(run.most, dt);
    const { start, least, most } = run;
    const unevenness = most / least - 1;
    // One odd frame may agree by chance, so it must agree exactly.
    const tolerance = Math.min(run.unlike, run.frames - run.unlike) < 3 ? 0.003 : unevenness / 5;
    if (run.frames < RUN || unevenness <= limits.dtSpread / 100 || run.mostShare / run.leastShare - 1 > tolerance)
      return;
    // Rounded times make even frames look uneven by a millisecond.
    if (sample.frame?.dt === undefined && most - least < 0.0021) return;
    const part = (run.leastShare + run.mostShare) / 2;
    const halfLife = (dt: number): string => duration((dt * Math.log(0.5)) / Math.log(1 - part));
    report({
      start,
      end: sample.time,
      size: most / least,
      // It is one line of code, however often the camera stops and starts.
      joinWithin: 8,
      // A long frame leaves the camera short by the way that it should have gone.
      reach: (2 * length(before.step) * Math.max(sample.dt, before.dt)) / Math.min(sample.dt, before.dt),
      explain: (span) => ({
        message: `The ${what} covered ${percent(part)} of the way left in every frame, whether that took ${duration(least)} or ${duration(most)}, ${lasting(span)}.`,
        cause: {
          kind: 'per-frame-smoothing',
          text: `Smoothing is counted in frames, so its half-life went from ${halfLife(least)} to ${halfLife(most)}.`,
        },
        fix: 'Move by 1 − exp(−rate × dt) of the way left.',
        evidence: ['dt', 'lag', 'speed'],
      }),
    });
  };
}
