import type { CameraKey, CameraPathData } from '../../protocol/camera-path';
import { InputError, overLimit } from '../../protocol/errors';
import type { Quat } from '../../protocol/frame';
import { LIMITS } from '../../protocol/limits';
import type { TunedValue } from '../../protocol/messages';
import { type CameraPathPose, pathParts } from '../curves/camera-path';
import { DEGREES_PER_RADIAN, fromAxisAngle, multiply, rotate, unit } from '../math/quaternion';
import { clamp } from '../math/scalar';
import { add } from '../math/vector';
import type { SpaceConverter } from '../space';
import { rounded, tidyParts, tidyPoint } from './drag';

/** Edits of a path. Each gives a new one. */

/** A new target is put where the middle of the shot looks, about as far off as a subject usually is. */
const TARGET_METERS = 8;
/** Nearer to a key than this part of the way to the next, a new key could not be told from it. */
const MIN_GAP = 0.02;

export const isPath = (value: TunedValue | undefined): value is CameraPathData =>
  typeof value === 'object' && !Array.isArray(value);

export const usableFov = (degrees: number): number => clamp(rounded(degrees, 2), 1, 179);

export function toStandardPose({ position, rotation, fov }: CameraPathPose, space: SpaceConverter): CameraPathPose {
  return { position: space.point(position), rotation: unit(space.cameraRotation(rotation)), fov };
}

export function toGameKey({ position, rotation, fov }: CameraPathPose, space: SpaceConverter): CameraKey {
  return {
    position: tidyPoint(space.toGamePoint(position), space),
    rotation: tidyParts(space.toGameCameraRotation(rotation)),
    fov: usableFov(fov),
  };
}

/** The reverse of `anglesOf`. */
export function fromAngles({ yaw, pitch, roll }: Record<'yaw' | 'pitch' | 'roll', number>): Quat {
  const heading = fromAxisAngle([0, 1, 0], yaw / DEGREES_PER_RADIAN);
  const tilted = multiply(heading, fromAxisAngle([1, 0, 0], pitch / DEGREES_PER_RADIAN));
  return multiply(tilted, fromAxisAngle([0, 0, 1], roll / DEGREES_PER_RADIAN));
}

export function changeKey(path: CameraPathData, index: number, change: Partial<CameraKey>): CameraPathData {
  return { ...path, keys: path.keys.map((key, i) => (i === index ? { ...key, ...change } : key)) };
}

export function insertKey(path: CameraPathData, index: number, key: CameraKey): CameraPathData {
  if (path.keys.length >= LIMITS.pathKeys) throw overLimit('keys in a path', LIMITS.pathKeys);
  return { ...path, keys: [...path.keys.slice(0, index), key, ...path.keys.slice(index)] };
}

export function deleteKey(path: CameraPathData, index: number): CameraPathData {
  if (path.keys.length === 1) throw new InputError('a path needs at least one key');
  return { ...path, keys: path.keys.filter((_, i) => i !== index) };
}

/** The key that lies on the path at a time, and its place. Where there is one already, it is halfway to the next. */
export function keyOnPath(
  path: CameraPathData,
  seconds: number,
  space: SpaceConverter,
): { index: number; key: CameraKey } {
  const { parameterAt, poseOn } = pathParts(path);
  let parameter = parameterAt(seconds);
  const nearest = Math.round(parameter);
  if (Math.abs(parameter - nearest) < MIN_GAP) parameter = clamp(nearest + 0.5, 0, Math.max(0, path.keys.length - 1.5));
  return { index: Math.floor(parameter) + 1, key: toGameKey(toStandardPose(poseOn(parameter), space), space) };
}

export function aimAtTarget(path: CameraPathData, converter: SpaceConverter): CameraPathData {
  const { position, rotation } = toStandardPose(pathParts(path).poseOn((path.keys.length - 1) / 2), converter);
  const ahead = converter.toGamePoint(add(position, rotate(rotation, [0, 0, -TARGET_METERS])));
  const { unitsPerMeter: _, ...space } = converter.space;
  return { ...path, aim: 'target', target: path.target ?? tidyPoint(ahead, converter), space };
}
