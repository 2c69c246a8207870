import { type CameraPathData, EASINGS } from '../../protocol/camera-path';
import { InputError } from '../../protocol/errors';
import { type CameraPathPose, createCameraPath, pathParts } from '../curves/camera-path';
import { DEGREES_PER_RADIAN, turnBetween } from '../math/quaternion';
import { distance } from '../math/vector';
import { rounded } from './drag';

/** More keys than this are no longer edited by hand. */
const MAX_KEYS = 64;
/** A fit looks at no more poses than this, which is ten for each key. */
export const MAX_POSES = 640;
/** Differences that do not show in a shot. A long shot is allowed a share of its reach. */
const CLOSE = { meters: 0.02, shareOfReach: 0.005, degrees: 1, fovDegrees: 0.5 };

export interface TimedPose extends CameraPathPose {
  time: number;
}

export interface Fit {
  path: CameraPathData;
  /** The furthest that the path strays from the line that was flown. */
  strayMeters: number;
}

/** Up to `count` indexes below `total`, evenly spread, with the first and the last. */
export function spread(total: number, count = MAX_POSES): number[] {
  const length = Math.min(total, count);
  return Array.from({ length }, (_, i) => Math.round((i * (total - 1)) / Math.max(1, length - 1)));
}

function runningSum(poses: TimedPose[], step: (a: TimedPose, b: TimedPose) => number): number[] {
  const sums = [0];
  for (let i = 1; i < poses.length; i++) sums.push(sums[i - 1] + step(poses[i - 1], poses[i]));
  return sums;
}

/**
 * Few keys that fly the same line as some poses in the standard space. The stretch that strays most is halved until
 * none does: halving keeps the spacing even, which Catmull-Rom needs. A path has no time for each key, so the pace is
 * only matched by the easing that comes nearest.
 */
export function fitPath(all: TimedPose[]): Fit {
  if (all.length === 0) throw new InputError('there is no valid camera pose to take keys from');
  const poses = spread(all.length).map((i) => all[i]);
  const [first, last] = [poses[0], poses[poses.length - 1]];
  const reach = Math.max(...poses.map(({ position }) => distance(position, first.position)));
  const closeMeters = Math.max(CLOSE.meters, CLOSE.shareOfReach * reach);
  const apart = (a: CameraPathPose, b: CameraPathPose): number =>
    Math.max(
      distance(a.position, b.position) / closeMeters,
      (turnBetween(a.rotation, b.rotation) * DEGREES_PER_RADIAN) / CLOSE.degrees,
      Math.abs(a.fov - b.fov) / CLOSE.fovDegrees,
    );
  const travelled = runningSum(poses, (a, b) => distance(a.position, b.position));
  const changed = runningSum(poses, apart);
  const chosen = changed[poses.length - 1] > 1 ? [0, poses.length - 1] : [0];

  for (;;) {
    const keys = chosen.map((i) => ({ position: poses[i].position, rotation: poses[i].rotation, fov: poses[i].fov }));
    const path: CameraPathData = { version: 1, keys, duration: rounded(last.time - first.time, 3) };
    const { curve, poseOn } = pathParts(path);
    let worst = { error: 1, stretch: -1 };
    let strayMeters = 0;
    for (let stretch = 0; stretch + 1 < chosen.length; stretch++) {
      const [from, to] = [chosen[stretch], chosen[stretch + 1]];
      const [start, end] = [curve.distanceAt(stretch), curve.distanceAt(stretch + 1)];
      const moves = end - start > closeMeters;
      const progress = moves ? travelled : changed;
      for (let i = from + 1; i < to; i++) {
        const share = (progress[i] - progress[from]) / (progress[to] - progress[from]) || 0;
        const pose = poseOn(moves ? curve.parameterAt(start + share * (end - start)) : stretch + share);
        const error = apart(pose, poses[i]);
        strayMeters = Math.max(strayMeters, distance(pose.position, poses[i].position));
        if (error > worst.error) worst = { error, stretch };
      }
    }
    if (worst.stretch < 0 || chosen.length === MAX_KEYS) return { path: bestEased(path, poses, apart), strayMeters };
    const [from, to] = chosen.slice(worst.stretch);
    const middle = changed.findIndex((sum) => sum >= (changed[from] + changed[to]) / 2);
    chosen.splice(worst.stretch + 1, 0, Math.min(to - 1, Math.max(from + 1, middle)));
  }
}

function bestEased(
  path: CameraPathData,
  poses: TimedPose[],
  apart: (a: CameraPathPose, b: CameraPathPose) => number,
): CameraPathData {
  const errors = EASINGS.map((easing) => {
    const { poseAt } = createCameraPath({ ...path, easing });
    return poses.reduce((sum, pose) => sum + apart(poseAt(pose.time - poses[0].time), pose), 0);
  });
  return { ...path, easing: EASINGS[errors.indexOf(Math.min(...errors))] };
}
