import type { Vec3 } from '../../protocol/frame';
import { isPositive } from '../math/scalar';
import type { SpaceConverter } from '../space';
import { type Sample, viewHeight } from './sample';

/** With no `aspect`, a screen as wide as any, so that nothing is called off screen that might be on it. */
const WIDEST_ASPECT = 21 / 9;

/** Whether all of a sphere, given in the camera's own axes, is outside the view. Absent with no lens. */
export function isOutOfView(sample: Sample, local: Vec3, radius: number, space: SpaceConverter): boolean | undefined {
  const { camera } = sample;
  const height = viewHeight(camera, 1, space);
  if (height === undefined) return undefined;
  const halfHeight = height / 2;
  const halfWidth = halfHeight * (isPositive(camera.aspect) ? camera.aspect : WIDEST_ASPECT);
  const x = Math.abs(local[0]);
  const y = Math.abs(local[1]);
  if (isPositive(camera.orthoHeight)) return x - radius > halfWidth || y - radius > halfHeight;
  const depth = -local[2];
  return (
    depth < -radius ||
    x - depth * halfWidth > radius * Math.sqrt(1 + halfWidth ** 2) ||
    y - depth * halfHeight > radius * Math.sqrt(1 + halfHeight ** 2)
  );
}
