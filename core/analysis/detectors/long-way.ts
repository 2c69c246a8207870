import type { Vec3 } from '../../../protocol/frame';
import { rotate } from '../../math/quaternion';
import { distance, length, subtract } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import { turnByHand } from '../signals/input';
import { AHEAD, between, headingOf, type Sample, SPARSE, wrapDegrees } from '../signals/sample';
import type { Context, ViewDetector } from './detector';

/** A turn about the up axis in one direction. All angles are degrees, positive in that direction. */
interface Sweep {
  direction: number;
  first: Sample;
  /** The angle reached at each time, thinned to a point a degree. */
  marks: { time: number; angle: number }[];
  angle: number;
  rate: number;
  peakRate: number;
  /** The angle reached at the peak. */
  peakAt: number;
  /** The sum of every rise and fall of the rate. One smooth move has twice its peak. */
  rateVariation: number;
  /** How far the goal turned, by the short way in each frame, and the farthest that it was from the view. */
  goalTurn: number;
  goalGap: number;
  /** As the sweep began, the goal or the view itself was going the other way. */
  goalReversed: boolean;
  viewReversed: boolean;
  /** How far the target's heading, or its bearing, turned. */
  targetTurn: number;
  blended: boolean;
  aimed: boolean;
  /** What the player's hand accounts for, and the degrees a pixel by which that is reckoned. */
  byHand: number;
  gain: number | undefined;
}

/** °/s. Slower than this, or than this part of its peak, a sweep is over: an ease is then within a degree of its end. */
const RESTING = { rate: 1.5, share: 0.005 };
/** Degrees. With proof that the goal lay the short way, this is well over half a turn. */
const PROVEN_SWEEP = 200;
/** Degrees. A sweep that ends nearer to its start than this is a full turn, and meant. One within 5° more may yet be. */
const FULL_TURN = 359;
const NEARLY_FULL = 354;
/** The sine of 78°. Nearer to the pole, heading means little. */
const STEEPEST = 0.98;
/** A drift under these °/s is not part of a move that is this many times quicker. */
const DRIFT = { rate: 45, times: 8 };
/** Seconds before a sweep in which the goal, or the hand, may have set it off. */
const LEAD = 0.1;
/** Degrees that the goal must have gone the other way, and by which it leads an orbit that drags the camera along. */
const GOAL_MOVED = 0.05;
const GOAL_LEADS = 3;
/** m/s from which a target has a heading, and degrees in a frame beyond which it has reversed and not steered. */
const TRAVELS = 0.2;
const STEERS = 45;
/** Metres. A goal nearer to its subject has no bearing. */
const SHORTEST_BOOM = 0.5;
/** One smooth move varies its rate by twice its peak, and by this many with uneven frames. */
const SMOOTH = 2.6;
/** A transition's middle, without these parts at its ends, takes this part of its time at most. */
const MIDDLE = { ends: 0.05, time: 0.8 };
/** The parts of a sweep at its ends that are too slow to see. */
const UNSEEN = 0.01;
/** Smoothing is at its fastest within this part of the way. A hand is fastest halfway. */
const EARLY_PEAK = 0.35;

export const longWay: ViewDetector<'long-way'> = (context) => {
  const { space } = context.world;
  let sweep: Sweep | undefined;
  return (sample, shot) => {
    const { forward, dt } = sample;
    const before = shot[shot.length - 2];
    if (!forward || !before?.forward || Math.abs(forward[1]) > STEEPEST) {
      sweep = undefined;
      return;
    }
    if (dt < SPARSE) context.judged();
    const yaw = wrapDegrees(headingOf(forward) - headingOf(before.forward));
    const rate = Math.abs(yaw) / dt;
    if (sweep && (rate <= RESTING.rate || Math.sign(yaw) !== sweep.direction)) {
      judge(context, sweep, true);
      sweep = undefined;
    }
    if (rate <= RESTING.rate) return;
    if (!sweep || (sweep.peakRate < DRIFT.rate && rate > DRIFT.times * sweep.peakRate))
      sweep = begin(shot, Math.sign(yaw), space);
    extend(sweep, sample, before, Math.abs(yaw), space);
    judge(context, sweep, sweep.rate < RESTING.share * sweep.peakRate && sweep.angle < NEARLY_FULL);
  };
};

const turned = (direction: number, from: Vec3 | undefined, to: Vec3 | undefined): number =>
  from && to ? direction * wrapDegrees(headingOf(to) - headingOf(from)) : 0;

function begin(shot: readonly Sample[], direction: number, space: SpaceConverter): Sweep {
  const [first, sample] = shot.slice(-2);
  const lead = between(shot, first.time - LEAD, first.time);
  const gain = sample.traits.pointer.gain(sample.input.grip);
  return {
    ...{ direction, first, marks: [{ time: first.time, angle: 0 }], gain, byHand: turnByHand(lead, gain) },
    ...{ angle: 0, rate: 0, peakRate: 0, peakAt: 0, rateVariation: 0, goalTurn: 0, goalGap: 0, targetTurn: 0 },
    goalReversed: turned(direction, goalOf(lead[0], space), goalOf(sample, space)) < -GOAL_MOVED,
    viewReversed: lead.some(({ turn, dt }) => direction * turn[1] < -RESTING.rate * dt),
    blended: false,
    aimed: false,
  };
}

function extend(sweep: Sweep, sample: Sample, before: Sample, yaw: number, space: SpaceConverter): void {
  const { direction } = sweep;
  const rate = yaw / sample.dt;
  if (rate > sweep.peakRate) Object.assign(sweep, { peakRate: rate, peakAt: sweep.angle });
  sweep.angle += yaw;
  sweep.rateVariation += Math.abs(rate - sweep.rate);
  sweep.rate = rate;
  sweep.blended ||= sample.blending;
  sweep.aimed ||= sample.aiming;
  if (sweep.angle > 360) return;
  sweep.byHand += turnByHand([sample], sweep.gain);
  if (sweep.angle - sweep.marks[sweep.marks.length - 1].angle >= 1)
    sweep.marks.push({ time: sample.time, angle: sweep.angle });
  const goal = goalOf(sample, space);
  // The first step counts from the view, since the goal may have jumped before the camera set off.
  sweep.goalTurn += turned(direction, before === sweep.first ? before.forward : goalOf(before, space), goal);
  sweep.goalGap = Math.max(sweep.goalGap, Math.abs(turned(direction, sample.forward, goal)));
  const travels = [sample, before].every(({ targetStep, dt }) => length(targetStep) > TRAVELS * dt);
  if (!travels || !sample.target || !before.target) return;
  const bearings = [before.target, sample.target].map(({ position }) => subtract(position, before.position));
  const steering = turned(direction, before.targetStep, sample.targetStep);
  sweep.targetTurn += Math.max(turned(direction, bearings[0], bearings[1]), Math.abs(steering) < STEERS ? steering : 0);
}

/** The direction in which the camera would look if it were where it wants to be. */
function goalOf({ camera, desired, lookAt, target }: Sample, space: SpaceConverter): Vec3 | undefined {
  if (camera.desiredRotation) return rotate(space.cameraRotation(camera.desiredRotation), AHEAD);
  const subject = lookAt ?? target?.position;
  return desired && subject && distance(desired, subject) > SHORTEST_BOOM ? subtract(subject, desired) : undefined;
}

function judge({ limits, report }: Context<'long-way'>, sweep: Sweep, isOver: boolean): void {
  const { angle, marks, goalGap, goalTurn } = sweep;
  if (angle < Math.min(PROVEN_SWEEP, limits.sweep) || angle > 360) return;
  const timeAt = (part: number): number =>
    (marks.find((mark) => mark.angle >= part * angle) ?? marks[marks.length - 1]).time;
  // A goal that the view set off from, and comes back to, was a full turn away on purpose.
  if (goalGap > 90 && goalTurn < Math.min(90, angle - 180)) {
    if (!sweep.goalReversed) return;
  } else {
    const isQuick = timeAt(1 - MIDDLE.ends) - timeAt(MIDDLE.ends) <= MIDDLE.time * limits.seconds;
    const least = sweep.blended || (sweep.aimed && sweep.viewReversed) ? PROVEN_SWEEP : limits.sweep;
    if (!isOver || angle < least || angle > FULL_TURN || !(sweep.blended || (isQuick && isTransition(sweep)))) return;
  }
  const start = marks[Math.max(0, marks.findIndex((mark) => mark.angle >= UNSEEN * angle) - 1)].time;
  report({ start, end: timeAt(1 - UNSEEN), size: angle, symptom: { angle }, cause: { kind: 'seam' }, at: sweep.first });
}

/** The player's own orbit drags its goal along, and is uneven or slow. So is a camera behind a turning car. */
function isTransition(sweep: Sweep): boolean {
  const { angle } = sweep;
  const isLed = (sweep.goalGap > GOAL_LEADS && sweep.goalTurn > angle / 2) || sweep.targetTurn > angle / 2;
  if (isLed || sweep.rateVariation > SMOOTH * sweep.peakRate) return false;
  // While the player aims, only the seam throws the view back against the hand, at once and at full speed.
  return !sweep.aimed || (sweep.viewReversed && sweep.peakAt < EARLY_PEAK * angle && sweep.byHand < angle / 2);
}
