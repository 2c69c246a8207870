import type { Vec3 } from '../../../../protocol/frame';
import { token } from '../../ui/colors';
import { roundUp } from '../units';
import type { Pen } from './pen';

/** Slow to fast. It rises in lightness, so it reads without colour too, and has neither the red nor the green of rays. */
export const SPEED_COLORS = [
  '#5560d8',
  '#6f66e0',
  '#8f6be0',
  '#b070d8',
  '#d077c4',
  '#ea84a8',
  '#fa9a8a',
  '#ffb673',
  '#ffd56e',
  '#fff29a',
];

/** Crumbs closer than this on screen would merge into a thick line. */
const CRUMB_PIXELS = 7;

/** A round speed that nearly all are under, so that one pop does not flatten the colours of the rest. */
export function topSpeed(speeds: Float64Array): number {
  const sorted = speeds.filter((speed) => speed > 1e-6 && Number.isFinite(speed)).sort();
  return sorted.length > 0 ? roundUp(sorted[Math.floor(0.95 * sorted.length)]) : 1;
}

/** Draws a line through points, each step in the colour of its speed. A step with no speed is a cut, and is dashed. */
export function drawBySpeed(pen: Pen, points: Vec3[], speeds: Float64Array, top: number, width: number): void {
  const bands: Vec3[][][] = SPEED_COLORS.map(() => []);
  const cuts: Vec3[][] = [];
  let crumb = pen.view.pixel(points[0] ?? [0, 0, 0]);
  for (let i = 1; i < points.length; i++) {
    const band = Math.min(bands.length - 1, Math.floor((speeds[i] / top) * bands.length));
    (bands[band] ?? cuts).push([points[i - 1], points[i]]);
    const pixel = pen.view.pixel(points[i]);
    if (!pixel || !bands[band] || (crumb && Math.hypot(pixel[0] - crumb[0], pixel[1] - crumb[1]) < CRUMB_PIXELS))
      continue;
    // Crumbs mark single frames, and so show only where frames are far enough apart to be told from each other.
    const before = pen.view.pixel(points[i - 1]);
    if (before && Math.hypot(pixel[0] - before[0], pixel[1] - before[1]) >= CRUMB_PIXELS / 2) {
      pen.mark(points[i], 'dot', width + 0.25, { color: SPEED_COLORS[band] });
      crumb = pixel;
    }
  }
  pen.lines(cuts, { color: token('text-dim'), alpha: 0.4, dashed: true });
  for (const [band, lines] of bands.entries()) pen.lines(lines, { color: SPEED_COLORS[band], width });
}
