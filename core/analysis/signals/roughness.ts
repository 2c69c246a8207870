import type { Vec3 } from '../../../protocol/frame';
import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { clamp } from '../../math/scalar';
import { distance, distanceScaled, dot, length, scale, subtract } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import { gridOfSteps, stepUncertainty, timeUncertainty } from './noise';
import { isFlat, LONGEST_BOOM, type Sample, subjectDistance, USUAL_RANGE, viewHeight, ZERO } from './sample';

/** A frame whose motion does not fit between that of its neighbours. Lengths are metres at the subject. */
export interface RoughFrame {
  /** The frame, with two before it and one after. */
  samples: [older: Sample, before: Sample, at: Sample, after: Sample];
  time: number;
  camera: number;
  target: number;
  turn: number;
  /** Of the target, as the camera sees it. */
  onScreen: number;
  /** The most that shows, of the camera, its turn and the target on screen. */
  meters: number;
  /** The part that neither a hand on a mouse nor an uneven frame can account for. */
  unexplained: number;
  /** Metres to the subject, and from the top of the view to its bottom there. */
  range: number;
  viewHeight: number;
}

/** With no lens, one of 60° is assumed. */
const USUAL_HEIGHT_PER_METER = 1.155;
/** On a tight curve a velocity bends off the line between its neighbours, by less than this part of that line. */
const BEND = 0.25;
/** Steps within this part of each other are the same, and frames that differ by that one are of another length. */
const SAME_STEP = { within: 0.005, otherLength: 0.4 };
/** An orbit moves the camera by its turn times its boom, and by this much more round a pivot that is not quite known. */
const ORBIT_MARGIN = 1.2;
/** Trackers are noisier in angle than in position, so a turn counts for this much. */
const TURN_WEIGHT = 0.5;
/** Seconds for which a camera that turned on the spot is taken to be first person. */
const STILL_FIRST_PERSON = 10;

/**
 * The part of a velocity that does not lie between its neighbours. Starting, stopping and turning a corner all leave
 * none, since each passes from one velocity to the other.
 */
export function beyond(before: Vec3, value: Vec3, after: Vec3): Vec3 {
  const ax = after[0] - before[0];
  const ay = after[1] - before[1];
  const az = after[2] - before[2];
  const x = value[0] - before[0];
  const y = value[1] - before[1];
  const z = value[2] - before[2];
  const along = clamp((x * ax + y * ay + z * az) / (ax * ax + ay * ay + az * az) || 0, 0, 1);
  return [x - along * ax, y - along * ay, z - along * az];
}

/** How far the middle of three steps is out of line, when each is taken to last as long as given. */
export function misfit(steps: readonly Vec3[], seconds: readonly number[]): number {
  const before = scale(steps[0], 1 / seconds[0]);
  const after = scale(steps[2], 1 / seconds[2]);
  const off = length(beyond(before, scale(steps[1], 1 / seconds[1]), after));
  const rough = off < BEND * distance(before, after) ? 0 : off * seconds[1];
  // The same step in a frame of another length is a change of speed that nobody meant, though it lies between its neighbours.
  const byLength = Math.abs(seconds[1] - seconds[0]) / Math.max(seconds[0], seconds[1]);
  if (byLength < SAME_STEP.otherLength || distance(steps[0], steps[1]) > SAME_STEP.within * length(steps[1]))
    return rough;
  return Math.max(rough, byLength * length(steps[1]));
}

/** Whether the mouse turns this camera without moving it. */
export function isFirstPerson({ target, pivot, time, traits }: Sample): boolean {
  return target?.embodied === true || (!pivot && time - traits.turnedInPlaceAt < STILL_FIRST_PERSON);
}

/** The last frame but one of a shot, if it is rough by at least `least` of the view's height. */
export function findRoughFrame(shot: readonly Sample[], least: number, space: SpaceConverter): RoughFrame | undefined {
  const last = shot.length - 1;
  if (last < 4) return undefined;
  const older = shot[last - 3];
  const before = shot[last - 2];
  const at = shot[last - 1];
  const after = shot[last];
  const known = subjectDistance(at);
  const range = known ?? USUAL_RANGE;
  const height = viewHeight(at.camera, range, space) ?? range * USUAL_HEIGHT_PER_METER;
  // No frame is rougher than it differs from the one before, so most leave here.
  const by = at.dt / before.dt;
  const change = distanceScaled(before.step, by, at.step) + distanceScaled(before.targetStep, by, at.targetStep);
  if (change + (distanceScaled(before.turn, by, at.turn) / DEGREES_PER_RADIAN) * range < least * height)
    return undefined;
  const dts = [before.dt, at.dt, after.dt];
  const camera = misfit([before.step, at.step, after.step], dts);
  const target = at.target ? misfit([before.targetStep, at.targetStep, after.targetStep], dts) : 0;
  const turn = (misfit([before.turn, at.turn, after.turn], dts) / DEGREES_PER_RADIAN) * range;
  if (camera + target + turn < least * height) return undefined;

  const onScreen = misfit([screenStep(older, before), screenStep(before, at), screenStep(at, after)], dts);
  const steered = before.aiming || at.aiming || after.aiming;
  // While the player steers, only what the mouse does not move can be judged.
  const shown = steered ? Math.max(target, isFirstPerson(at) ? camera : 0) : Math.max(camera, turn, onScreen);
  const turned = (length(at.turn) / DEGREES_PER_RADIAN) * range;
  const travel = Math.max(length(at.step), steered && isFirstPerson(at) ? 0 : turned);
  // Smoothing is in doubt under uneven frames, but not what the target itself does, nor what rounding to a grid does.
  const isUnsmoothed = target > shown / 2 || (isFlat(at) && gridOfSteps(shot) > least * height);
  const doubt = travel * (isUnsmoothed ? timeUncertainty : stepUncertainty)([before, at, after]);
  const meters = shown - doubt;
  if (meters < least * height) return undefined;

  // A mouse makes a turn uneven, and an orbit with it, but does not send it back and forth.
  const reverses = dot(at.turn, before.turn) < 0 && dot(at.turn, after.turn) < 0;
  const byOrbit = ORBIT_MARGIN * turn * (known === undefined ? LONGEST_BOOM / range : 1);
  const margin = 2 * travel * stepUncertainty([before, at, after]);
  const beyondHand = Math.max(
    reverses ? TURN_WEIGHT * turn - margin / 2 : 0,
    Math.max(camera, onScreen) - byOrbit - margin,
  );
  return {
    samples: [older, before, at, after],
    time: at.time,
    camera,
    target,
    turn: steered ? 0 : turn,
    onScreen,
    meters,
    unexplained: steered ? 0 : beyondHand,
    range,
    viewHeight: height,
  };
}

function screenStep({ target: from, position: eye }: Sample, { target: to, position }: Sample): Vec3 {
  if (!from || !to || from.name !== to.name || to.embodied) return ZERO;
  if (from.local && to.local) return subtract(to.local, from.local);
  return subtract(subtract(to.position, position), subtract(from.position, eye));
}

/** Whether the camera or its target stood still in the midst of moving. */
export function standsStillIn({ samples: [, before, at, after] }: RoughFrame): boolean {
  return (['step', 'targetStep'] as const).some(
    (key) => length(at[key]) === 0 && length(before[key]) > 0 && length(after[key]) > 0,
  );
}
