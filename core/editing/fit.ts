import { type CameraPathData, EASINGS } from '../../protocol/camera-path';
import { InputError } from '../../protocol/errors';
import { type CameraPathPose, createCameraPath } from '../curves/camera-path';
import { distance } from '../math/vector';
import { type Difference, differenceOf, greatest } from './change';
import { rounded } from './drag';
import { untimed } from './timing';
import { SHARE_DECIMALS, withKeys } from './versions';

/** More keys than this are no longer edited by hand. */
export const MAX_KEYS = 64;
/** A fit looks at no more poses than this, which is ten for each key. */
export const MAX_POSES = 640;
/** Differences that do not show in a shot. A long shot is allowed a share of its reach. */
const CLOSE = { meters: 0.02, shareOfReach: 0.005, degrees: 1, fovDegrees: 0.5 };
/** A key has a say in this many stretches on each side of it. */
const REACH_OF_KEY = 2;

export interface TimedPose extends CameraPathPose {
  time: number;
}

export interface Fit {
  path: CameraPathData;
  /** The furthest that the path is from the poses, at the same moment. */
  off: Difference;
}

/** Up to `count` indexes below `total`, evenly spread, with the first and the last. */
export function spread(total: number, count = MAX_POSES): number[] {
  const length = Math.min(total, count);
  return Array.from({ length }, (_, i) => Math.round((i * (total - 1)) / Math.max(1, length - 1)));
}

/** Each has a share of the whole as its time. Of poses at one time, as in a pause, the first stands for all. */
function inShares(all: TimedPose[]): TimedPose[] {
  const [start, end] = [all[0].time, all[all.length - 1].time];
  return spread(all.length)
    .map((i) => ({ ...all[i], time: rounded((all[i].time - start) / (end - start), SHARE_DECIMALS) }))
    .filter((pose, i, poses) => i === 0 || pose.time > poses[i - 1].time);
}

/**
 * Few keys that fly some poses in the standard space again, at the same pace. The stretch that is furthest off is
 * halved until none is far: halving keeps the spacing even, which Catmull-Rom needs.
 *
 * `timed` has a time on each key, unless an easing does as well. `eased` has none, and the easing that comes nearest.
 */
export function fitPath(all: TimedPose[]): { timed: Fit; eased: Fit } {
  if (all.length === 0) throw new InputError('there is no valid camera pose to take keys from');
  const poses = inShares(all);
  const reach = Math.max(...poses.map(({ position }) => distance(position, poses[0].position)));
  const closeMeters = Math.max(CLOSE.meters, CLOSE.shareOfReach * reach);
  const errorOf = ({ meters, degrees, fovDegrees }: Difference): number =>
    Math.max(meters / closeMeters, degrees / CLOSE.degrees, fovDegrees / CLOSE.fovDegrees);
  const through = (chosen: number[]): CameraPathData =>
    withKeys(
      { version: 2, keys: [], duration: 1, easing: 'linear' },
      chosen.map((i, n) => {
        const { time, ...key } = poses[i];
        return n === 0 || n === chosen.length - 1 ? key : { ...key, timeShare: time };
      }),
    );
  const measure = (path: CameraPathData): ((from?: number, to?: number) => Difference) => {
    const { poseAt } = createCameraPath(path);
    return (from, to) => greatest(poses.slice(from, to).map((pose) => differenceOf(poseAt(pose.time), pose)));
  };

  const chosen = errorOf(measure(through([0]))()) > 1 ? [0, poses.length - 1] : [0];
  const errors: number[] = [];
  for (let changed = 0; chosen.length < MAX_KEYS; ) {
    const offBetween = measure(through(chosen));
    for (let i = Math.max(0, changed - REACH_OF_KEY); i < Math.min(chosen.length - 1, changed + REACH_OF_KEY); i++)
      errors[i] = errorOf(offBetween(chosen[i] + 1, chosen[i + 1]));
    const worst = Math.max(...errors);
    if (worst <= 1) break;
    changed = errors.indexOf(worst) + 1;
    chosen.splice(changed, 0, (chosen[changed - 1] + chosen[changed]) >> 1);
    errors.splice(changed, 0, 0);
  }

  const duration = rounded(all[all.length - 1].time - all[0].time, 3);
  const fitOf = (path: CameraPathData): Fit => ({ path: { ...path, duration }, off: measure(path)() });
  const timed = through(chosen);
  const eased = EASINGS.map((easing) => fitOf({ ...untimed(timed), easing })).reduce((best, next) =>
    errorOf(next.off) < errorOf(best.off) ? next : best,
  );
  return { timed: errorOf(eased.off) <= 1 ? eased : fitOf(timed), eased };
}
