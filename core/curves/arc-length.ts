import { length } from '../math/vector';
import { firstWhere } from '../search';
import { type Segment, velocityOn } from './segments';

/** A piece of a segment, short enough to be nearly straight. */
export interface Slice {
  segment: Segment;
  /** The curve's parameter at each end. */
  from: number;
  to: number;
  startDistance: number;
  length: number;
}

/** A cubic bends at most twice, so sixteen slices leave each nearly straight, short of a cusp. */
const SLICES_PER_SEGMENT = 16;

export function slicesOf(segments: Segment[]): Slice[] {
  let startDistance = 0;
  return segments.flatMap((segment) =>
    Array.from({ length: SLICES_PER_SEGMENT }, (_, i) => {
      const step = (segment.to - segment.from) / SLICES_PER_SEGMENT;
      const from = segment.from + i * step;
      const slice = { segment, from, to: from + step, startDistance, length: arcLength(segment, from, from + step) };
      startDistance += slice.length;
      return slice;
    }),
  );
}

/** Three-point Gauss-Legendre quadrature of the speed. */
export function arcLength(segment: Segment, from: number, to: number): number {
  const half = (to - from) / 2;
  const speed = (node: number): number => length(velocityOn(segment, from + half * (1 + node)));
  return (half * (5 * speed(-Math.sqrt(0.6)) + 8 * speed(0) + 5 * speed(Math.sqrt(0.6)))) / 9;
}

/**
 * The parameter at a distance into a slice. It is solved, since interpolating a table leaves a ripple in the speed
 * that a camera shows as jitter. Newton's method gives way to halving where the curve nearly stops.
 */
export function parameterIn(slice: Slice, distance: number): number {
  let [low, high] = [slice.from, slice.to];
  let parameter = low + (high - low) * (slice.length > 0 ? Math.min(distance / slice.length, 1) : 0);
  for (let i = 0; i < 50; i++) {
    const excess = arcLength(slice.segment, slice.from, parameter) - distance;
    if (Math.abs(excess) <= slice.length * 1e-10) break;
    if (excess > 0) high = parameter;
    else low = parameter;
    const next = parameter - excess / length(velocityOn(slice.segment, parameter));
    parameter = next > low && next < high ? next : (low + high) / 2;
  }
  return parameter;
}

/** The index of the last item that starts at or before a value. */
export function indexAt<T>(items: readonly T[], startOf: (item: T) => number, value: number): number {
  return Math.max(0, firstWhere(items.length, (i) => !(startOf(items[i]) <= value)) - 1);
}
