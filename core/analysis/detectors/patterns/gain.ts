import { distance, distanceScaled, dot, length, subtract } from '../../../math/vector';
import { type Sample, velocityOf } from '../../signals/sample';

/** How many frames must agree on a gain, and within what part of it. */
const FEWEST_FRAMES = 5;
const SAME_GAIN = 0.015;
/** The cosine of 8°. A follow's pull is straight toward its goal. */
const STRAIGHT = 0.99;
/** Metres. A smaller pull is mostly rounding. */
const LEAST_PULL = 1e-3;
/** Gain × dt. Correct smoothing stays under 1, and a locked camera is at it. */
const OVERSHOOTS = 1.1;
/** Gain × dt under which a frame is not worth measuring: it would take a hitch of several frames to overshoot. */
const FAR_BELOW = 0.15;
/** Swings that neither grow nor fade by this part in two frames only hop between two places, as any shake does. */
const HOPS = 0.15;

export interface Overshooting {
  /** The frame before the first that overshot, and the latest. */
  from: Sample;
  to: Sample;
  gainTimesDt: number;
  /** Metres past the goal. */
  distance: number;
}

/**
 * Finds a follow that moves by gain × dt of the way left, where that is more than all of it. Its velocity then changes by
 * the gain times the change in the way left, whatever its offset from the target is.
 */
export class GainFinder {
  private run = { gain: 0, frames: 0 };
  /** Since the last report: the frame before the first that overshot, and the metres of the largest overshoot. */
  private since: { from: Sample; distance: number } | undefined;

  push(shot: readonly Sample[]): Overshooting | undefined {
    const [before, sample] = [shot[shot.length - 2], shot[shot.length - 1]];
    if (!(before?.dt > 0)) {
      this.run.frames = 0;
      return undefined;
    }
    const { desired, targetStep, step, dt } = sample;
    const goalStep = desired && before.desired ? subtract(desired, before.desired) : targetStep;
    const pulled = distance(goalStep, before.step);
    const isLocked = distance(goalStep, step) < LEAST_PULL;
    if (isLocked && pulled < LEAST_PULL) return undefined;
    // Most frames are far from any gain that overshoots, and end a run with no more work.
    if (distanceScaled(before.step, dt / before.dt, step) < FAR_BELOW * pulled) {
      this.run.frames = 0;
      this.since = undefined;
      return undefined;
    }
    const pull = subtract(goalStep, before.step);
    const change = subtract(velocityOf(sample), velocityOf(before));
    const gain = dot(change, pull) / dot(pull, pull);
    const { run } = this;
    const follows = !isLocked && gain * length(pull) > STRAIGHT * length(change);
    if (!follows || run.frames === 0 || Math.abs(gain / run.gain - 1) > SAME_GAIN) {
      run.gain = gain;
      run.frames = 0;
      this.since = undefined;
    }
    run.frames += Number(follows);
    const gainTimesDt = gain * dt;
    const hops = Math.abs((gainTimesDt - 1) * (gain * before.dt - 1) - 1) < HOPS;
    if (!follows || gainTimesDt < OVERSHOOTS || hops) {
      this.since = undefined;
      return undefined;
    }
    this.since ??= { from: before, distance: 0 };
    this.since.distance = Math.max(this.since.distance, (gainTimesDt - 1) * length(pull));
    if (run.frames < FEWEST_FRAMES) return undefined;
    const overshooting = { ...this.since, to: sample, gainTimesDt };
    this.since = undefined;
    return overshooting;
  }
}
