import {
  AIMS,
  breakdownOf,
  type CameraPathData,
  EASINGS,
  keysError,
  ORIENTATION_KINDS,
} from '../../protocol/camera-path';
import type { Quat, Vec3 } from '../../protocol/frame';
import { AXES, DEFAULT_SPACE, type Space } from '../../protocol/space';
import { fromAxisAngle, multiply, norm, rotate } from '../math/quaternion';
import { cross, length, normalize, subtract } from '../math/vector';
import { SpaceConverter } from '../space';
import { knotsOf, withBreakdowns } from './breakdowns';
import { checkChoice, checkNumbers } from './checks';
import { type Curve, curveAlong } from './curve';
import { ease } from './easing';
import { paceOf } from './pace';
import { trackThrough } from './track';

export interface CameraPathPose {
  position: Vec3;
  rotation: Quat;
  fov: number;
}

export interface CameraPath {
  readonly duration: number;
  /** The line that the camera travels. */
  readonly curve: Curve;
  /** Time is clamped to the path. A path that aims at a target but has none aims by its keys. */
  poseAt(seconds: number, target?: Vec3): CameraPathPose;
}

/** A path with the steps of `poseAt` laid open, for the editor. */
export interface PathParts {
  curve: Curve;
  /** Where each key is, counted in ordinary keys. */
  knots: number[];
  parameterAt(seconds: number): number;
  /** As the keys have it, also when the path aims at a target. */
  keyedRotationAt(parameter: number): Quat;
  poseOn(parameter: number, target?: Vec3): CameraPathPose;
}

/** The path keeps a copy of `data`: after an edit, make a new one. */
export function createCameraPath(data: CameraPathData): CameraPath {
  const { curve, parameterAt, poseOn } = pathParts(data);
  return { duration: data.duration, curve, poseAt: (seconds, target) => poseOn(parameterAt(seconds), target) };
}

export function pathParts(data: CameraPathData): PathParts {
  const path = structuredClone(data);
  check(path);
  const { keys, duration, easing = 'linear' } = path;
  const knots = knotsOf(path);
  const ordinary = keys.filter((_, index) => !breakdownOf(path, index));
  const plain = trackThrough(ordinary, path);
  const track = ordinary.length === keys.length ? plain : withBreakdowns(plain, path, knots);
  const curve = curveAlong(track.segments, keys.length);
  const paced = paceOf(path, curve, knots);
  const parameterAt = (seconds: number): number => paced(ease(easing, duration > 0 ? seconds / duration || 0 : 1));
  const space = new SpaceConverter(checkedSpace(path));

  function poseOn(parameter: number, target = path.target): CameraPathPose {
    const keyed = track.rotationAt(parameter);
    const position = curve.pointAt(parameter);
    const backward = path.aim === 'target' && target && space.direction(subtract(position, target));
    const rotation = backward ? space.toGameCameraRotation(facing(backward, space.cameraRotation(keyed))) : keyed;
    return { position, rotation, fov: track.fovAt(parameter) };
  }
  return { curve, knots, parameterAt, keyedRotationAt: track.rotationAt, poseOn };
}

function check(path: CameraPathData): void {
  if (path.version !== 1 && path.version !== 2)
    throw new RangeError(`the path has version ${path.version}, and only 1 and 2 are known`);
  if (!Array.isArray(path.keys) || path.keys.length === 0) throw new RangeError('a path needs at least one key');
  if (!Number.isFinite(path.duration) || path.duration < 0) throw new RangeError('duration must be 0 or more seconds');
  const { orientation = 'squad', easing = 'linear', aim = 'keys' } = path;
  checkChoice('orientation', orientation, ORIENTATION_KINDS);
  checkChoice('easing', easing, EASINGS);
  checkChoice('aim', aim, AIMS);
  if (path.target !== undefined) checkNumbers('target', path.target, 3);
  for (const [i, key] of path.keys.entries()) {
    checkNumbers(`the rotation of key ${i}`, key?.rotation, 4);
    checkNumbers(`the position of key ${i}`, key.position, 3);
    if (norm(key.rotation) === 0) throw new RangeError(`the rotation of key ${i} is all zeros`);
    if (key.tangent !== undefined) checkNumbers(`the tangent of key ${i}`, key.tangent, 3);
    if (Number.isFinite(key.fov) && key.fov > 0 && key.fov < 180) continue;
    throw new RangeError(`the fov of key ${i} must be between 0 and 180 degrees`);
  }
  const error = keysError(path);
  if (error) throw new RangeError(error);
}

function checkedSpace(path: CameraPathData): Space {
  const space = { ...DEFAULT_SPACE, ...path.space };
  const { up, forward, cameraUp = up } = space;
  for (const axis of [up, forward, cameraUp]) checkChoice('an axis of the space', axis, AXES);
  checkChoice('handedness', space.handedness, ['right', 'left']);
  if (cameraUp.at(-1) === forward.at(-1)) throw new RangeError('the camera cannot look along its own up axis');
  return space;
}

/** Where the target gives no direction, or no horizon, the keys supply it. */
function facing(backward: Vec3, keyed: Quat): Quat {
  if (length(backward) === 0) return keyed;
  const z = normalize(backward);
  const level = cross([0, 1, 0], z);
  const [rightX, , rightZ] = rotate(keyed, [1, 0, 0]);
  const yaw = length(level) > 1e-9 ? Math.atan2(z[0], z[2]) : Math.atan2(-rightZ, rightX);
  return multiply(fromAxisAngle([0, 1, 0], yaw), fromAxisAngle([1, 0, 0], Math.atan2(-z[1], length(level))));
}
