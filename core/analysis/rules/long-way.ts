import type { Vec3 } from '../../../protocol/frame';
import { rotate } from '../../math/quaternion';
import { distance, length, subtract } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import { SPARSE } from '../jump';
import type { RuleContext, ViewRule } from '../rule';
import { headingOf, type Sample, wrapDegrees } from '../signals/sample';
import { degrees, duration, moment } from '../words/units';

/** A turn about the up axis in one direction. All angles are degrees, positive in that direction. */
interface Sweep {
  direction: number;
  /** The angle reached at each time, thinned to a point a degree. */
  marks: { time: number; angle: number }[];
  angle: number;
  peakRate: number;
  /** The sum of every rise and fall of the rate. One smooth move has twice its peak. */
  rateVariation: number;
  rate: number;
  /** How far the goal turned, by the short way in each frame, and the farthest that it was from the view. */
  goalTurn: number;
  goalGap: number;
  /** How far the target's heading, or its bearing, turned. */
  targetTurn: number;
  blended: boolean;
  first: Sample;
}

/** °/s. Slower than this, a sweep is over; an ease is then within a degree of its end. */
const RESTING = 1.5;
/** Degrees. With proof that the goal lay the short way, this is well over half a turn. */
const PROVEN_SWEEP = 200;
/** Degrees. A sweep that ends nearer to its start than this is a full turn, and meant. */
const FULL_TURN = 359;

export const longWay: ViewRule<'long-way'> = (context) => {
  let sweep: Sweep | undefined;
  return (sample, shot) => {
    const { forward, dt } = sample;
    const before = shot[shot.length - 2];
    if (!forward || !before?.forward || sample.aiming || Math.abs(forward[1]) > 0.98) {
      sweep = undefined;
      return;
    }
    if (dt < SPARSE) context.judged();
    const yaw = wrapDegrees(headingOf(forward) - headingOf(before.forward));
    const moving = Math.abs(yaw) > RESTING * dt;
    if (sweep && (!moving || Math.sign(yaw) !== sweep.direction)) {
      judge(context, sweep, true);
      sweep = undefined;
    }
    if (!moving) return;
    sweep ??= begin(before, Math.sign(yaw));
    extend(sweep, sample, before, Math.abs(yaw), context.world.space);
    judge(context, sweep, sweep.rate < sweep.peakRate / 200 && sweep.angle < FULL_TURN - 5);
  };
};

function begin(first: Sample, direction: number): Sweep {
  const totals = { angle: 0, peakRate: 0, rateVariation: 0, rate: 0, goalTurn: 0, targetTurn: 0 };
  return { direction, marks: [{ time: first.time, angle: 0 }], goalGap: 0, blended: false, first, ...totals };
}

function extend(sweep: Sweep, sample: Sample, before: Sample, yaw: number, space: SpaceConverter): void {
  const rate = yaw / sample.dt;
  // A slow drift in the same direction is not part of the quick move that follows it.
  if (sweep.peakRate < 45 && rate > 8 * sweep.peakRate) Object.assign(sweep, begin(before, sweep.direction));
  sweep.angle += yaw;
  sweep.peakRate = Math.max(sweep.peakRate, rate);
  sweep.rateVariation += Math.abs(rate - sweep.rate);
  sweep.rate = rate;
  sweep.blended ||= sample.blending;
  if (sweep.angle > 360) return;
  if (sweep.angle - sweep.marks[sweep.marks.length - 1].angle >= 1)
    sweep.marks.push({ time: sample.time, angle: sweep.angle });
  const turned = (from: Vec3 | undefined, to: Vec3 | undefined): number =>
    from && to ? sweep.direction * wrapDegrees(headingOf(to) - headingOf(from)) : 0;
  const goal = goalOf(sample, space);
  // The first step counts from the view, since the goal may have jumped before the camera set off.
  sweep.goalTurn += turned(before === sweep.first ? before.forward : goalOf(before, space), goal);
  sweep.goalGap = Math.max(sweep.goalGap, Math.abs(turned(sample.forward, goal)));
  const travels = length(sample.targetStep) > 0.2 * sample.dt && length(before.targetStep) > 0.2 * before.dt;
  if (travels && sample.target && before.target) {
    const passing = turned(
      subtract(before.target.position, before.position),
      subtract(sample.target.position, before.position),
    );
    const steering = turned(before.targetStep, sample.targetStep);
    sweep.targetTurn += Math.max(passing, Math.abs(steering) < 45 ? steering : 0);
  }
}

/** The direction in which the camera would look if it were where it wants to be. */
function goalOf({ camera, desired, lookAt, target }: Sample, space: SpaceConverter): Vec3 | undefined {
  if (camera.desiredRotation) return rotate(space.cameraRotation(camera.desiredRotation), [0, 0, -1]);
  const subject = lookAt ?? target?.position;
  return desired && subject && distance(desired, subject) > 0.5 ? subtract(subject, desired) : undefined;
}

function judge({ limits, report }: RuleContext<'long-way'>, sweep: Sweep, isOver: boolean): void {
  const { angle, marks } = sweep;
  if (angle < Math.min(PROVEN_SWEEP, limits.sweep) || angle > 360) return;
  const timeAt = (part: number): number =>
    (marks.find((mark) => mark.angle >= part * angle) ?? marks[marks.length - 1]).time;
  const proven = sweep.goalGap > 90 && sweep.goalTurn < angle - 180 && sweep.goalTurn < 90;
  if (!proven) {
    // The player's own orbit drags its goal along, and is uneven or slow. So is a camera behind a turning car.
    const led = sweep.goalGap > 3 && sweep.goalTurn > angle / 2;
    const smooth = sweep.rateVariation < 2.6 * sweep.peakRate;
    const quick = timeAt(0.95) - timeAt(0.05) <= limits.seconds * 0.8;
    const isTransition = sweep.blended || (smooth && quick && !led && sweep.targetTurn < angle / 2);
    if (!isOver || !isTransition || angle < (sweep.blended ? PROVEN_SWEEP : limits.sweep) || angle > FULL_TURN) return;
  }
  const start = marks[Math.max(0, marks.findIndex((mark) => mark.angle >= 0.01 * angle) - 1)].time;
  const end = timeAt(0.99);
  report({
    start,
    end,
    size: angle,
    at: sweep.first,
    explain: () => ({
      message: `Swept ${degrees(angle)} in ${duration(end - start)} from ${moment(start)}, where ${degrees(360 - angle)} the other way would have done.`,
      cause: { kind: 'seam', text: 'Yaw was interpolated as a plain number across the seam where it wraps.' },
      fix: 'Wrap the difference in yaw to ±180° before blending, or negate one quaternion when their dot product is negative.',
      evidence: ['turnRate', 'lag'],
    }),
  });
}
