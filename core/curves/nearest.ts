import type { Vec3 } from '../../protocol/frame';
import { distance, dot, subtract } from '../math/vector';
import type { Slice } from './arc-length';
import { pointOn, velocityOn } from './segments';

interface Candidate {
  parameter: number;
  gap: number;
}

/** Halves the slice toward the side on which the curve still closes in on the point. */
function nearestIn({ segment, from, to }: Slice, point: Vec3): Candidate {
  let [low, high] = [from, to];
  // 32 halvings place it to a ten-billionth of the slice.
  for (let i = 0; i < 32; i++) {
    const middle = (low + high) / 2;
    if (dot(subtract(point, pointOn(segment, middle)), velocityOn(segment, middle)) > 0) low = middle;
    else high = middle;
  }
  return [from, to, (low + high) / 2]
    .map((parameter) => ({ parameter, gap: distance(point, pointOn(segment, parameter)) }))
    .reduce((best, next) => (next.gap < best.gap ? next : best));
}

export function nearestOverall(slices: Slice[], point: Vec3): number {
  const gaps = slices.map((slice) => distance(point, pointOn(slice.segment, slice.from)));
  const reach = gaps.reduce((a, b) => Math.min(a, b));
  return slices
    .filter((slice, i) => gaps[i] - slice.length <= reach)
    .map((slice) => nearestIn(slice, point))
    .reduce((best, next) => (next.gap < best.gap ? next : best)).parameter;
}

/** Slides along the curve from one slice, for as long as that brings the point nearer. */
export function nearestFrom(slices: Slice[], start: number, closed: boolean, point: Vec3): number {
  let best = nearestIn(slices[start], point);
  for (const way of [1, -1]) {
    for (let steps = 1; steps < slices.length; steps++) {
      const index = start + way * steps;
      const slice = slices[closed ? (index + slices.length) % slices.length : index];
      if (!slice) break;
      if (slice.length === 0) continue;
      const next = nearestIn(slice, point);
      if (next.gap >= best.gap) break;
      best = next;
    }
  }
  return best.parameter;
}
