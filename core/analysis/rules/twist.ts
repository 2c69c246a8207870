import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { dot } from '../../math/vector';
import type { ViewRule } from '../rule';
import type { Sample } from '../signals/sample';
import { degrees, duration, moment } from '../words/units';

/** Degrees. A smaller spin is a flick, not a twist. */
const LEAST_SPIN = 45;
/** Degrees in one frame. No steering does this; a look-at that crosses the pole exactly does. */
const FLIP = 60;

/** Degrees from straight up or down. */
const tiltOf = ({ forward = [1, 0, 0] }: Sample): number =>
  Math.atan2(Math.sqrt(forward[0] ** 2 + forward[2] ** 2), Math.abs(forward[1])) * DEGREES_PER_RADIAN;

export const twist: ViewRule<'twist'> = ({ limits, report, judged }) => {
  let run: { start: number; spin: number; peak: number; nearest: number; farthest: number; flips: boolean } | undefined;
  return (sample, shot) => {
    const { forward, dt, time } = sample;
    if (!forward || dt === 0) {
      run = undefined;
      return;
    }
    judged();
    const tilt = tiltOf(sample);
    const spin = Math.abs(dot(sample.turn, forward));
    // Half the limit marks out the spin; the whole limit must be reached within it.
    if (tilt > 90 - limits.pitch || spin / dt < limits.rate / 2 || (sample.aiming && spin < 2 * FLIP)) {
      run = undefined;
      return;
    }
    const before = shot[shot.length - 2];
    run ??= { start: before.time, spin: 0, peak: 0, nearest: tiltOf(before), farthest: tiltOf(before), flips: false };
    run.spin += spin;
    run.peak = Math.max(run.peak, spin / dt);
    run.nearest = Math.min(run.nearest, tilt);
    run.farthest = Math.max(run.farthest, tilt);
    run.flips ||= spin > FLIP && dt < 0.11;
    // A top-down view that is turned on purpose keeps its tilt. A look-at that passes the pole does not.
    const passesPole = run.farthest > 1.25 * run.nearest + 0.05;
    if (run.spin < LEAST_SPIN || run.peak < limits.rate || !(passesPole || run.flips)) return;
    const { start, spin: total, nearest } = run;
    const way = forward[1] < 0 ? 'down' : 'up';
    report({
      start,
      end: time,
      size: total,
      explain: () => ({
        message: `The picture spun ${degrees(total)} in ${duration(time - start)} from ${moment(start)}.`,
        cause: {
          kind: 'pole',
          text: `The view came within ${degrees(Math.max(nearest, 0.01))} of straight ${way}, where a look-at cannot tell which way is up.`,
        },
        fix: "Clamp the pitch short of the pole, or take the look-at's up vector from the frame before.",
        evidence: ['turnRate'],
      }),
    });
  };
};
