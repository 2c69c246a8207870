import type { Quat, Vec3 } from '../../protocol/frame';
import type { Space } from '../../protocol/space';
import { anglesOf } from '../angles';
import { DEGREES_PER_RADIAN, rotate } from '../math/quaternion';
import { mean, median } from '../math/statistics';
import { angleBetween, dot, length, normalize, subtract } from '../math/vector';
import type { Assumption } from '../source';
import { SpaceConverter } from '../space';
import { PRESET_NAMES, type PresetName } from './presets';

/** Finds the presets under which a horizon that is tilted throughout comes out level. */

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

/** `posesWith` reads the same rows with a preset, into the standard space. */
export function levelling(used: PresetName, posesWith: (preset: PresetName) => Pose[]): Assumption['better'] {
  const poses = posesWith(used);
  const tilt = tiltOf(poses);
  if (!poses.some(({ rotation }) => rotation) || (tilt !== undefined && tilt < TILTED)) return undefined;
  const most = Math.min(LEVELLED.degrees, (tilt ?? Number.POSITIVE_INFINITY) * LEVELLED.share);
  const turn = turnOf(poses);
  const level = PRESET_NAMES.flatMap((preset) => {
    const others = posesWith(preset);
    const left = tiltOf(others);
    // To read radians as degrees levels anything, by all but stopping the camera.
    const leastTurn = tilt !== undefined && tilt > ON_ITS_SIDE ? Math.min(TURNS, turn / 4) : TURNS;
    const isProof = turnOf(others) >= leastTurn;
    return left !== undefined && left < most && isProof ? { preset, left, likeness: likenessOf(others) } : [];
  });
  const least = Math.min(...level.map(({ left }) => left));
  const best = level.filter(({ left }) => left < least + EQUALLY).sort((a, b) => b.likeness - a.likeness);
  if (best.length === 0) return undefined;
  const seen =
    tilt === undefined
      ? 'the camera looks straight up or down throughout'
      : `the horizon is tilted by about ${Math.round(tilt)}° throughout`;
  const choices = best.slice(0, MAX_OFFERED).map(({ preset }) => preset);
  return { choices, reason: `${seen}, and comes out level` };
}

const forwardsOf = (poses: Pose[]): Vec3[] => poses.map(({ rotation }) => rotate(rotation ?? [0, 0, 0, 1], [0, 0, -1]));

/** Degrees that the view gets from where it started. */
function turnOf(poses: Pose[]): number {
  const forwards = forwardsOf(poses);
  return Math.max(...forwards.map((forward) => angleBetween(forward, forwards[0]) || 0)) * DEGREES_PER_RADIAN;
}

/** A horizon shows neither units nor handedness. Most cameras move at a usual speed, and the way that they look. */
function likenessOf(poses: Pose[]): number {
  const forwards = forwardsOf(poses);
  const steps = poses.slice(1).map(({ position }, i) => subtract(position, poses[i].position));
  const speed = median(steps.map((step, i) => length(step) / (poses[i + 1].time - poses[i].time)));
  const goesAhead = mean(steps.map((step, i) => dot(normalize(step), forwards[i]) || 0)) > 0.5;
  const tenfoldsOff = speed > 0 ? Math.log10(Math.max(1, USUAL_SPEED.least / speed, speed / USUAL_SPEED.most)) : 0;
  return Number(goesAhead) / 2 - (Number.isFinite(tenfoldsOff) ? tenfoldsOff : 0);
}
