import { activeCamera, type Frame, type Quat, targetOf, type Vec3 } from '../../protocol/frame';
import { nlerp } from '../curves/orientation';
import { DEGREES_PER_RADIAN, turnBetween } from '../math/quaternion';
import { distance, lerp } from '../math/vector';
import { sameValue } from '../same-value';
import { firstWhere } from '../search';
import type { SpaceConverter } from '../space';

/** The main view in one frame, in the standard space. */
export interface TrackPoint {
  time: number;
  frame?: number;
  position: Vec3;
  rotation?: Quat;
  /** Field of view, or the height of an orthographic lens. */
  lens?: number;
  target?: Vec3;
  targetName?: string;
  lookAt?: Vec3;
  cut?: boolean;
}

/** A target that is further than this from where it was in another take meets other walls and triggers. */
export const SAME_PLAY_METERS = 0.5;

export type Track = TrackPoint[];

export function trackPoint(frame: Frame, space: SpaceConverter): TrackPoint | undefined {
  const camera = activeCamera(frame);
  if (!camera) return undefined;
  const target = targetOf(frame, camera);
  return {
    time: frame.time,
    frame: frame.frame,
    position: space.point(camera.position),
    rotation: camera.rotation && space.cameraRotation(camera.rotation),
    lens: camera.fov ?? camera.orthoHeight,
    target: target && space.point(target.position),
    targetName: target?.name,
    lookAt: camera.lookAt && space.point(camera.lookAt),
    cut: camera.cut || frame.clockRestart !== undefined || undefined,
  };
}

/** Between two frames, so that takes of different rates compare. Nothing outside the track, or across a cut. */
export function pointAt(track: Track, time: number): TrackPoint | undefined {
  // Two sums of the same steps can differ in their last bits.
  const index = firstWhere(track.length, (i) => track[i].time >= time - 1e-9);
  const [before, after] = [track[index - 1], track[index]];
  if (after && after.time <= time + 1e-9) return after;
  if (!before || !after || after.cut) return undefined;
  const t = (time - before.time) / (after.time - before.time);
  return {
    time,
    position: lerp(before.position, after.position, t),
    rotation: before.rotation && after.rotation && nlerp(before.rotation, after.rotation, t),
    target: before.target && after.target && lerp(before.target, after.target, t),
    targetName: after.targetName,
    lookAt: before.lookAt && after.lookAt && lerp(before.lookAt, after.lookAt, t),
  };
}

export function degreesApart(a: TrackPoint, b: TrackPoint): number {
  return a.rotation && b.rotation ? turnBetween(a.rotation, b.rotation) * DEGREES_PER_RADIAN : Number.NaN;
}

/** How far two cameras are from each other, in metres. `peakTime` is on the first one's clock. */
export interface Apart {
  mean: number;
  peak: number;
  peakTime: number;
}

/** `offset` is what to add to a time of `a` to get the same moment of `b`. */
export function apart(a: Track, b: Track, offset: number): Apart | undefined {
  const result = { mean: 0, peak: -1, peakTime: 0 };
  let count = 0;
  for (const { time, position } of a) {
    const other = pointAt(b, time + offset);
    const meters = other ? distance(position, other.position) : Number.NaN;
    if (!Number.isFinite(meters)) continue;
    result.mean += (meters - result.mean) / ++count;
    if (meters > result.peak) Object.assign(result, { peak: meters, peakTime: time });
  }
  return count > 0 ? result : undefined;
}

/** Where a replay first fails to repeat the recording, and the furthest that its camera then gets from it. */
export interface Mismatch {
  time: number;
  peakMeters: number;
}

/** To the last bit. Frames that the recording dropped cannot be checked. */
export function mismatch(recorded: Track, replayed: Track): Mismatch | undefined {
  const pose = ({ position, rotation, lens, target }: TrackPoint): unknown => [position, rotation, lens, target];
  let next = 0;
  for (const point of recorded) {
    while (replayed[next]?.time < point.time) next++;
    // While time stands still, several frames share one time.
    const again = replayed[next]?.time === point.time ? replayed[next++] : undefined;
    if (again && sameValue(pose(point), pose(again))) continue;
    return { time: point.time, peakMeters: apart(recorded, replayed, 0)?.peak ?? 0 };
  }
  return undefined;
}
