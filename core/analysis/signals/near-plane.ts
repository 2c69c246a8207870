import type { Vec3 } from '../../../protocol/frame';
import { rotate } from '../../math/quaternion';
import { isPositive } from '../../math/scalar';
import { add } from '../../math/vector';
import type { Level } from '../../model/level';
import type { Surface } from '../../model/level-part';
import type { SpaceConverter } from '../../space';
import { isFlat, type Sample, viewHeight } from './sample';
import { blocksCameraOf } from './solids';

/** The top right corner of the near plane in the camera's axes. With no aspect it is square. */
export function nearCorner(sample: Sample, space: SpaceConverter): Vec3 | undefined {
  const { camera, rotation } = sample;
  // An orthographic near plane is as large as the view, and often under the ground by design.
  if (!rotation || !isPositive(camera.near) || isFlat(sample)) return undefined;
  const near = space.meters(camera.near);
  const half = (viewHeight(camera, near, space) ?? 0) / 2;
  return [half * (isPositive(camera.aspect) ? camera.aspect : 1), half, -near];
}

/** A surface that cuts the near plane, or lies between it and the eye, by more than `depth`. */
export function cutBy(sample: Sample, corner: Vec3, depth: number, level: Level): Surface | undefined {
  const { position, rotation = [0, 0, 0, 1] } = sample;
  const [x, y, z] = corner.map((part) => Math.max(0, Math.abs(part) - depth));
  if (z <= 2 * depth) return undefined;
  const at = (point: Vec3): Vec3 => add(position, rotate(rotation, point));
  const eye = at([0, 0, -depth]);
  const corners = [at([x, y, -z]), at([-x, y, -z]), at([-x, -y, -z]), at([x, -y, -z])];
  const counts = blocksCameraOf(sample);
  for (const [i, from] of corners.entries()) {
    const surface =
      level.between(eye, from, counts) ??
      level.between(from, corners[(i + 1) % 4], counts) ??
      (i < 2 ? level.between(from, corners[i + 2], counts) : undefined);
    if (surface) return surface;
  }
  return undefined;
}
