import type { CameraPathData } from '../../protocol/camera-path';
import { type CameraPathPose, createCameraPath } from '../curves/camera-path';
import { DEGREES_PER_RADIAN, turnBetween } from '../math/quaternion';
import { distance } from '../math/vector';
import type { SpaceConverter } from '../space';

/** Moments at which two paths are compared: enough for every stretch of a long one, at least a frame's worth of a shot. */
const MOMENTS = { least: 600, eachKey: 8 };

/** How far apart two shots get, at the same moment. */
export interface Difference {
  meters: number;
  degrees: number;
  fovDegrees: number;
}

export function differenceOf(a: CameraPathPose, b: CameraPathPose): Difference {
  return {
    meters: distance(a.position, b.position),
    degrees: turnBetween(a.rotation, b.rotation) * DEGREES_PER_RADIAN,
    fovDegrees: Math.abs(a.fov - b.fov),
  };
}

export function greatest(differences: Difference[]): Difference {
  const most = (field: keyof Difference): number => Math.max(0, ...differences.map((each) => each[field]));
  return { meters: most('meters'), degrees: most('degrees'), fovDegrees: most('fovDegrees') };
}

/** Of two paths of the game's, as they play. */
export function changeOfMotion(before: CameraPathData, after: CameraPathData, space: SpaceConverter): Difference {
  const [a, b] = [before, after].map((path) => createCameraPath({ ...path, duration: 1 }));
  const steps = Math.max(MOMENTS.least, MOMENTS.eachKey * after.keys.length);
  const most = greatest(
    Array.from({ length: steps + 1 }, (_, i) => differenceOf(a.poseAt(i / steps), b.poseAt(i / steps))),
  );
  return { ...most, meters: space.meters(most.meters) };
}
