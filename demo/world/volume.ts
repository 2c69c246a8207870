import { minus, type Vec, vec } from '../math/vector';
import type { Span } from './shapes';

/** A trigger volume: a box along the axes. */
export interface Volume {
  center: Vec;
  size: Vec;
}

export function volume([x0, x1]: Span, [y0, y1]: Span, [z0, z1]: Span): Volume {
  return { center: vec((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2), size: vec(x1 - x0, y1 - y0, z1 - z0) };
}

export function contains({ center, size }: Volume, point: Vec, margin = 0): boolean {
  const offset = minus(point, center);
  return (['x', 'y', 'z'] as const).every((axis) => Math.abs(offset[axis]) <= size[axis] / 2 + margin);
}
