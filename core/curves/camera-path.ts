import { AIMS, type CameraKey, type CameraPathData, EASINGS, ORIENTATION_KINDS } from '../../protocol/camera-path';
import type { Quat, Vec3 } from '../../protocol/frame';
import { AXES, DEFAULT_SPACE, type Space } from '../../protocol/space';
import { fromAxisAngle, multiply, norm, rotate, unit } from '../math/quaternion';
import { clamp } from '../math/scalar';
import { cross, length, normalize, subtract } from '../math/vector';
import { SpaceConverter } from '../space';
import { indexAt } from './arc-length';
import { checkChoice, checkNumbers } from './checks';
import { type Curve, createCurve } from './curve';
import { ease } from './easing';
import { nlerp, slerp, squad } from './orientation';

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
  parameterAt(seconds: number): number;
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
  const { keys, duration, orientation = 'squad', easing = 'linear', tension, continuity, bias } = path;
  const curve = createCurve(
    keys.map((key) => key.position),
    { kind: path.curve, tangents: keys.map((key) => key.tangent), tension, continuity, bias },
  );
  const paced = pacing(curve, keys.length);
  const parameterAt = (seconds: number): number => paced(ease(easing, duration > 0 ? seconds / duration || 0 : 1));
  const space = new SpaceConverter(checkedSpace(path));
  const key = (index: number): CameraKey => keys[clamp(index, 0, keys.length - 1)];

  function poseOn(parameter: number, target = path.target): CameraPathPose {
    const index = Math.floor(parameter);
    const t = parameter - index;
    const around = [-1, 0, 1, 2].map((offset) => key(index + offset));
    const [before, a, b, after] = around.map((each) => unit(each.rotation));
    const keyed = orientation === 'squad' ? squad(before, a, b, after, t) : { nlerp, slerp }[orientation](a, b, t);
    const position = curve.pointAt(parameter);
    const backward = path.aim === 'target' && target && space.direction(subtract(position, target));
    const rotation = backward ? space.toGameCameraRotation(facing(backward, space.cameraRotation(keyed))) : keyed;
    return {
      position,
      rotation,
      fov: zoom(
        around.map((each) => each.fov),
        t,
      ),
    };
  }
  return { curve, parameterAt, poseOn };
}

function check(path: CameraPathData): void {
  if (path.version !== 1) throw new RangeError(`the path has version ${path.version}, and only 1 is known`);
  if (!Array.isArray(path.keys) || path.keys.length === 0) throw new RangeError('a path needs at least one key');
  if (!Number.isFinite(path.duration) || path.duration < 0) throw new RangeError('duration must be 0 or more seconds');
  const { orientation = 'squad', easing = 'linear', aim = 'keys' } = path;
  checkChoice('orientation', orientation, ORIENTATION_KINDS);
  checkChoice('easing', easing, EASINGS);
  checkChoice('aim', aim, AIMS);
  if (path.target !== undefined) checkNumbers('target', path.target, 3);
  for (const [i, key] of path.keys.entries()) {
    checkNumbers(`the rotation of key ${i}`, key?.rotation, 4);
    if (norm(key.rotation) === 0) throw new RangeError(`the rotation of key ${i} is all zeros`);
    if (key.tangent !== undefined) checkNumbers(`the tangent of key ${i}`, key.tangent, 3);
    if (Number.isFinite(key.fov) && key.fov > 0 && key.fov < 180) continue;
    throw new RangeError(`the fov of key ${i} must be between 0 and 180 degrees`);
  }
}

function checkedSpace(path: CameraPathData): Space {
  const space = { ...DEFAULT_SPACE, ...path.space };
  const { up, forward, cameraUp = up } = space;
  for (const axis of [up, forward, cameraUp]) checkChoice('an axis of the space', axis, AXES);
  checkChoice('handedness', space.handedness, ['right', 'left']);
  if (cameraUp.at(-1) === forward.at(-1)) throw new RangeError('the camera cannot look along its own up axis');
  return space;
}

/**
 * Maps a share of the way to the curve's parameter, at even speed. Two keys in one place are a pan or a zoom on the
 * spot, which has no length to pace it, so it takes as long as an average stretch between keys.
 */
function pacing(curve: Curve, keyCount: number): (share: number) => number {
  if (curve.length === 0) return (share) => share * (keyCount - 1);
  let total = 0;
  const stretches = Array.from({ length: keyCount - 1 }, (_, index) => {
    const distance = curve.distanceAt(index);
    const still = curve.distanceAt(index + 1) - distance < curve.length * 1e-9;
    const size = still ? curve.length / (keyCount - 1) : curve.distanceAt(index + 1) - distance;
    total += size;
    return { index, distance, still, size, start: total - size };
  });
  return (share) => {
    const along = share * total;
    const { index, distance, still, size, start } = stretches[indexAt(stretches, (each) => each.start, along)];
    const parameter = still ? index + (along - start) / size : curve.parameterAt(distance + along - start);
    return clamp(parameter, index, index + 1);
  };
}

/** A cubic through the keys' FOVs that never overshoots them: its slope at a key is the harmonic mean of its sides. */
function zoom([before, a, b, after]: number[], t: number): number {
  const slope = (left: number, right: number): number => (left * right > 0 ? (2 * left * right) / (left + right) : 0);
  const bulge = (1 - t) * slope(a - before, b - a) - t * slope(b - a, after - b);
  return a + (b - a) * ease('in-out', t) + t * (1 - t) * bulge;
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
