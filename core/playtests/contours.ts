import type { Vec3 } from '../../protocol/frame';
import { cross, length, lerp, subtract } from '../math/vector';
import { type Line, OFF_ROUND } from './plan';

/** Metres. A narrower mesh is a prop, which its edges show well enough. */
const NARROWEST = 20;
/** A mesh gets about so many heights, at least so many metres apart, and its lines bend at about so many places across it. */
const CONTOURS = { count: 10, apart: 1, bends: 200 };
/** The cosine of about 70°. A steeper face is a wall. */
const STEEPEST = 0.35;

/** The lines of equal height on rolling ground, which has no edges to draw. `size` is that of its mesh, in the standard space. */
export function contoursOf(triangles: Iterable<Vec3[]>, [width, height, depth]: Vec3): Line[] {
  if (Math.max(width, depth) < NARROWEST) return [];
  const apart = 2 ** Math.round(Math.log2(Math.max(CONTOURS.apart, height / CONTOURS.count)));
  const snap = 2 ** Math.round(Math.log2(Math.max(width, depth) / CONTOURS.bends));
  const snapped = ([x, , z]: Vec3): number[] => [x, z].map((part) => snap * Math.round(part / snap));
  const lines: Line[] = [];
  for (const corners of triangles) {
    const [a, b, c] = corners;
    const [low, high] = [Math.min(a[1], b[1], c[1]), Math.max(a[1], b[1], c[1])];
    const first = Math.ceil(low / apart - OFF_ROUND);
    const count = Math.floor(high / apart - OFF_ROUND) - first + 1;
    if (!(count > 0)) continue;
    const normal = cross(subtract(b, a), subtract(c, a));
    if (Math.abs(normal[1]) < STEEPEST * length(normal)) continue;
    for (let i = 0; i < count; i++) {
      const at = (first + i + OFF_ROUND) * apart;
      const [x1, y1, x2, y2] = crossingsAt(corners, at).flatMap(snapped);
      if (x2 !== undefined && (x1 !== x2 || y1 !== y2)) lines.push([x1, y1, x2, y2, at, at]);
    }
  }
  return lines;
}

/** Where a triangle's edges pass a height: at two points, or none. */
export function crossingsAt(corners: Vec3[], height: number): Vec3[] {
  return corners.flatMap((a, i) => {
    const b = corners[(i + 1) % 3];
    return a[1] > height === b[1] > height ? [] : [lerp(a, b, (height - a[1]) / (b[1] - a[1]))];
  });
}
