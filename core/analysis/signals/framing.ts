import type { Vec3 } from '../../../protocol/frame';
import { isPositive } from '../../math/scalar';
import type { SpaceConverter } from '../../space';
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
  const isFlat = isPositive(camera.orthoHeight);
  const depth = isFlat ? 1 : -local[2];
  const [xShift = 0, yShift = 0] = camera.lensShift ?? [];
  /** The edges of the view lie at `half` on either side of its middle, at a depth of one. */
  const isBeyond = (across: number, half: number, shift: number): boolean => {
    const way = across + depth * half * shift < 0 ? -1 : 1;
    const edge = half * (1 - way * shift);
    return way * across - depth * edge > radius * (isFlat ? 1 : Math.sqrt(1 + edge ** 2));
  };
  return depth < -radius || isBeyond(local[0], halfWidth, xShift) || isBeyond(local[1], halfHeight, yShift);
}
