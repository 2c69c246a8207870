import type { Quat, Vec3 } from '../../protocol/frame';
import type { Space } from '../../protocol/space';
import { anglesOf } from '../angles';
import { DEGREES_PER_RADIAN, rotate } from '../math/quaternion';
import { median, sum } from '../math/statistics';
import { angleBetween, dot, length, subtract } from '../math/vector';
import type { Assumption } from '../source';
import { SpaceConverter } from '../space';
import { PRESET_NAMES, PRESETS, type PresetName } from './presets';

/** Finds the presets that mend a horizon that is tilted throughout, or a camera that always goes backwards. */

export interface Pose {
  time: number;
  position: Vec3;
  rotation?: Quat;
}

/** Degrees of usual roll: more than a steady hand's, and more than any camera keeps on purpose. */
const TILTED = 3;
const ON_ITS_SIDE = 45;
/** A preset levels a horizon if it leaves no more than this share of the tilt, and these degrees. */
const LEVELLED = { share: 1 / 3, degrees: 12 };
/** Degrees of pitch beyond which no horizon is in view. */
const STEEP = 70;
/** Degrees. Any tilt of a camera that turns less is some other preset's yaw, which proves nothing. */
const TURNS = 20;
/** Degrees within which two presets level it equally well. */
const EQUALLY = 1;
/** Metres a second, from a stroll to a car. */
const USUAL_SPEED = { least: 0.3, most: 50 };
/** Shares of a path. A walker's view is ahead for 0.99 of it, and a hand-held or orbiting camera's for next to none. */
const MOSTLY_AHEAD = 0.5;
const ALWAYS_AHEAD = 0.8;
const MAX_OFFERED = 3;

/** Poses in the standard space. */
export function standardPoses(poses: Pose[], space: Space): Pose[] {
  const converter = new SpaceConverter(space);
  return poses.map(({ time, position, rotation }) => ({
    time,
    position: converter.point(position),
    rotation: rotation && converter.cameraRotation(rotation),
  }));
}

/** The usual roll of standard poses, in degrees. A camera that mostly looks straight up or down has none. */
export function tiltOf(poses: Pose[]): number | undefined {
  const angles = poses.flatMap(({ rotation }) => (rotation ? anglesOf(rotation) : []));
  const rolls = angles.filter(({ pitch }) => Math.abs(pitch) < STEEP).map(({ roll }) => Math.abs(roll));
  return rolls.length > angles.length / 2 ? median(rolls) : undefined;
}

/**
 * What is amiss with some poses as a preset reads them, and the presets that mend it. `posesWith` reads the same rows
 * with a preset, into the standard space. `isChosen` says that a person picked the one that was used.
 */
export function betterPresets(
  used: PresetName,
  isChosen: boolean,
  posesWith: (preset: PresetName) => Pose[],
): Assumption['better'] {
  const poses = posesWith(used);
  if (!poses.some(({ rotation }) => rotation)) return undefined;
  const tilt = tiltOf(poses);
  const isLevel = tilt !== undefined && tilt < TILTED;
  const goesBackwards = !isChosen && turnOf(poses) >= TURNS && headwayOf(poses) < -ALWAYS_AHEAD;
  if (isLevel && !goesBackwards) return undefined;
  const readings = PRESET_NAMES.flatMap((preset): Fit[] => {
    const others = posesWith(preset);
    const left = tiltOf(others);
    return left === undefined ? [] : [{ preset, poses: others, tilt: left }];
  });

  const level = isLevel ? [] : readings.filter(levels(poses, tilt));
  const seen =
    tilt === undefined
      ? 'the camera looks straight up or down throughout'
      : `the horizon is tilted by about ${Math.round(tilt)}° throughout`;
  if (level.length > 0) {
    const least = Math.min(...level.map((fit) => fit.tilt));
    const mended = least < LEVELLED.degrees ? 'levels it' : `stands it up to within ${Math.round(least)}°`;
    return { choices: bestOf(level, used), reason: `${seen}, and another preset ${mended}` };
  }
  const ahead = readings.filter((fit) => fit.tilt < Number(tilt) + EQUALLY && headwayOf(fit.poses) > ALWAYS_AHEAD);
  if (goesBackwards && ahead.length > 0) {
    const reason = 'the camera goes backwards throughout, and another preset has it look where it goes';
    return { choices: bestOf(ahead, used), reason };
  }
  return !isChosen && isOnItsSide(tilt) ? { choices: [], reason: `${seen}, and no preset levels it` } : undefined;
}

/** The same rows, as one preset reads them. */
interface Fit {
  preset: PresetName;
  poses: Pose[];
  tilt: number;
}

const isOnItsSide = (tilt: number | undefined): tilt is number => tilt !== undefined && tilt > ON_ITS_SIDE;

/** Whether another reading of these poses takes their tilt away. */
function levels(poses: Pose[], tilt: number | undefined): (fit: Fit) => boolean {
  const most = Math.min(LEVELLED.degrees, (tilt ?? Number.POSITIVE_INFINITY) * LEVELLED.share);
  // SLAM takes the first pose for its world's axes, so no preset quite levels it. One still turns it the right way up.
  const isSlam = (tilt === undefined || isOnItsSide(tilt)) && length(poses[0].position) === 0 && !startsLevel(poses);
  const isUpright = (fit: Fit): boolean => isSlam && startsLevel(fit.poses) && fit.tilt < ON_ITS_SIDE;
  // To read radians as degrees levels anything, by all but stopping the camera.
  const leastTurn = isOnItsSide(tilt) ? Math.min(TURNS, turnOf(poses) / 4) : TURNS;
  return (fit) => (fit.tilt < most || isUpright(fit)) && turnOf(fit.poses) >= leastTurn;
}

function startsLevel([{ rotation }]: Pose[]): boolean {
  const { pitch, roll } = anglesOf(rotation ?? [0, 0, 0, 1]);
  return Math.hypot(pitch, roll) < EQUALLY;
}

/** Of the most level, the likeliest first. */
function bestOf(fits: Fit[], used: PresetName): PresetName[] {
  const least = Math.min(...fits.map(({ tilt }) => tilt));
  const cameraAxes = (preset: PresetName): string => {
    const { forward, up, cameraUp = up } = PRESETS[preset].space;
    return `${forward} ${cameraUp}`;
  };
  // Any preset but the default was taken for a reason, which still speaks for its camera's axes.
  const isKin = (preset: PresetName): boolean => used !== 'threejs' && cameraAxes(preset) === cameraAxes(used);
  return fits
    .filter(({ tilt }) => tilt < least + EQUALLY)
    .map(({ preset, poses }) => ({ preset, likeness: likenessOf(poses), kin: Number(isKin(preset)) }))
    .sort((a, b) => b.likeness - a.likeness || b.kin - a.kin)
    .slice(0, MAX_OFFERED)
    .map(({ preset }) => preset);
}

const forwardsOf = (poses: Pose[]): Vec3[] => poses.map(({ rotation }) => rotate(rotation ?? [0, 0, 0, 1], [0, 0, -1]));

/** Degrees that the view gets from where it started. */
function turnOf(poses: Pose[]): number {
  const forwards = forwardsOf(poses);
  return Math.max(...forwards.map((forward) => angleBetween(forward, forwards[0]) || 0)) * DEGREES_PER_RADIAN;
}

const stepsOf = (poses: Pose[]): Vec3[] =>
  poses.slice(1).map(({ position }, i) => subtract(position, poses[i].position));

/** The share of its path that a camera goes the way that it looks, from -1 to 1. */
function headwayOf(poses: Pose[]): number {
  const forwards = forwardsOf(poses);
  const steps = stepsOf(poses);
  return sum(steps.map((step, i) => dot(step, forwards[i]) || 0)) / sum(steps.map((step) => length(step) || 0)) || 0;
}

/** A horizon shows neither units nor handedness. Most cameras move at a usual speed, and the way that they look. */
function likenessOf(poses: Pose[]): number {
  const speed = median(stepsOf(poses).map((step, i) => length(step) / (poses[i + 1].time - poses[i].time)));
  const tenfoldsOff = speed > 0 ? Math.log10(Math.max(1, USUAL_SPEED.least / speed, speed / USUAL_SPEED.most)) : 0;
  return Number(headwayOf(poses) > MOSTLY_AHEAD) / 2 - (Number.isFinite(tenfoldsOff) ? tenfoldsOff : 0);
}
