import type { Quat, Vec3 } from '../protocol/frame';
import type { Space } from '../protocol/space';
import { axisVector } from './math/axis';
import { DEGREES_PER_RADIAN, rotate, unit } from './math/quaternion';
import { cross } from './math/vector';

export type Angles = Record<'yaw' | 'pitch' | 'roll', number>;

/** In degrees, for a camera rotation in the standard space: yaw to the left, pitch up, and roll with the right side up. */
export function anglesOf(rotation: Quat): Angles {
  const q = unit(rotation);
  const [x, y, z] = rotate(q, [0, 0, -1]);
  return {
    yaw: Math.atan2(-x, -z) * DEGREES_PER_RADIAN,
    pitch: Math.atan2(y, Math.sqrt(x * x + z * z)) * DEGREES_PER_RADIAN,
    roll: Math.atan2(rotate(q, [1, 0, 0])[1], rotate(q, [0, 1, 0])[1]) * DEGREES_PER_RADIAN,
  };
}

const isUnity = ({ up, handedness, forward }: Space): boolean => up === 'y' && handedness === 'left' && forward === 'z';
const isUnreal = ({ up, handedness, forward }: Space): boolean =>
  up === 'z' && handedness === 'left' && forward === 'x';

/**
 * 1 where a game's angle runs as that of `anglesOf` does, and -1 where it runs against it. An engine counts each angle
 * about the positive end of its axis, by its own hand. Unreal alone then turns pitch and roll round.
 */
export function angleSignsOf(space: Space): Angles {
  const { up, forward, cameraUp = up, handedness } = space;
  const hand = handedness === 'left' ? -1 : 1;
  const signOf = ([x, y, z]: Vec3): number => x + y + z;
  const unreal = isUnreal(space) ? -1 : 1;
  return {
    yaw: hand * signOf(axisVector(up)),
    pitch: unreal * signOf(cross(axisVector(forward), axisVector(cameraUp))),
    roll: -unreal * hand * signOf(axisVector(forward)),
  };
}

/** "As in Unity, + turns right, looks down, rolls left" */
export function describeAngles(space: Space): string {
  const { yaw, pitch, roll } = angleSignsOf(space);
  const engine = isUnity(space) ? 'As in Unity, ' : isUnreal(space) ? 'As in Unreal, ' : '';
  return `${engine}+ turns ${yaw > 0 ? 'left' : 'right'}, looks ${pitch > 0 ? 'up' : 'down'}, rolls ${roll > 0 ? 'left' : 'right'}`;
}
