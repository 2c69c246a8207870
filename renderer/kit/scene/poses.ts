import { fromBasis, multiply, rotate, unit } from '../../../core/math/quaternion';
import { add, allFinite, distance, normalize, subtract } from '../../../core/math/vector';
import type { SpaceConverter } from '../../../core/space';
import { type SeriesKind, seriesKey } from '../../../core/timeline/series';
import type { Timeline } from '../../../core/timeline/timeline';
import type { CameraSample, Quat, RaySample, Vec3 } from '../../../protocol/frame';
import { across } from './draw/figures';
import type { Eye } from './draw/projection';
import type { Moment } from './moment';

/** What a frame says of cameras and targets, in the standard space. */

/** For drawing a camera whose lens was not recorded. */
export const ASSUMED_FOV_DEGREES = 60;
export const ASSUMED_ASPECT = 16 / 9;
/** How many frames back a valid position is looked for. */
const LOOK_BACK = 3600;

export function positive(value: number | undefined): number | undefined {
  return value !== undefined && value > 0 && Number.isFinite(value) ? value : undefined;
}

export function aspectOf(camera: CameraSample): number {
  return positive(camera.aspect) ?? ASSUMED_ASPECT;
}

export function fovOf({ fov }: CameraSample): number | undefined {
  return positive(fov) && Number(fov) < 180 ? fov : undefined;
}

export function isValid({ position, rotation }: CameraSample): boolean {
  return allFinite(position) && (!rotation || allFinite(unit(rotation)));
}

/** A camera with no rotation is taken to face its look-at point, upright. */
export function rotationOf(camera: CameraSample, space: SpaceConverter): Quat | undefined {
  const { position, lookAt } = camera;
  let rotation = camera.rotation && unit(space.cameraRotation(camera.rotation));
  if (!rotation && lookAt && distance(position, lookAt) > 0) {
    const back = normalize(space.direction(subtract(position, lookAt)));
    rotation = fromBasis(...across(back), back);
  }
  return rotation && allFinite(rotation) ? rotation : undefined;
}

/** Nothing if its pose is not whole. With `shaken`, it is the pose that the game drew from. */
export function eyeOf(camera: CameraSample, space: SpaceConverter, shaken = false): Eye | undefined {
  const { shakePosition, shakeRotation } = camera;
  let { position, rotation } = camera;
  if (shaken && rotation) {
    if (shakePosition) position = add(position, rotate(unit(rotation), shakePosition));
    if (shakeRotation) rotation = multiply(rotation, shakeRotation);
  }
  const turned = rotationOf({ ...camera, rotation }, space);
  if (!turned || !allFinite(position)) return undefined;
  const meters = (length: number | undefined): number | undefined => positive(space.meters(Number(length)));
  const near = meters(camera.near) ?? 0.05;
  return {
    position: space.point(position),
    rotation: turned,
    fovYDegrees: fovOf(camera) ?? ASSUMED_FOV_DEGREES,
    orthoHeight: meters(camera.orthoHeight),
    lensShift: camera.lensShift?.every(Number.isFinite) ? camera.lensShift : undefined,
    near,
    far: Math.max(2 * near, meters(camera.far) ?? 1e5),
  };
}

/** Whose series to read: a selected camera's own, or else those of whichever camera was active. */
export function seriesOwner({ camera, isSelected }: Moment): [SeriesKind, string] {
  return camera && isSelected('camera', camera.name) ? ['camera', camera.name] : ['view', ''];
}

/** A position for each frame from `first` to `last`. It is NaN where the frame has none. */
export function track(timeline: Timeline, kind: SeriesKind, owner: string, first: number, last: number): Vec3[] {
  const [x, y, z] = ['x', 'y', 'z'].map((axis) => timeline.values(seriesKey(kind, owner, axis), first, last));
  return Array.from(x, (_, i) => timeline.model.space.point([x[i], y[i], z[i]]));
}

/** Where something is, or where it last was if its position is not valid. */
export function lastPlace(
  { timeline, space, index }: Moment,
  kind: 'camera' | 'target',
  { name, position }: { name: string; position: Vec3 },
): Vec3 | undefined {
  if (allFinite(position)) return space.point(position);
  return track(timeline, kind, name, Math.max(0, index - LOOK_BACK), index).findLast(allFinite);
}

export function isBlocked({ hit }: Pick<RaySample, 'hit'>): boolean {
  return hit !== undefined && hit < 1;
}

/** A volume that has a hint's name is its trigger, and is that hint wherever it is listed, selected or coloured. */
export function isHint({ model, history }: Timeline, name: string): boolean {
  return model.hints.has(name) || history.rank('hint', name) >= 0;
}
