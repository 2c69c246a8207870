import { seriesKey } from '../../../core/timeline/series';
import { targetOf, type Vec3 } from '../../../protocol/frame';
import type { Pen } from '../../kit/scene/draw/pen';
import { Picker } from '../../kit/scene/draw/picker';
import { SPEED_COLORS } from '../../kit/scene/draw/speed-colors';
import type { Layer, Moment } from '../../kit/scene/moment';
import { seriesOwner, track } from '../../kit/scene/poses';
import { trailMeasure } from '../../kit/scene/settings';
import { roundUp } from '../../kit/scene/units';
import { cameraZoneOf } from '../../kit/series/camera-zone';
import { token } from '../../kit/ui/colors';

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

function drawTargetTrail(pen: Pen, { timeline, frame, camera, trailStart, index, color, shows }: Moment): void {
  const target = frame && camera && targetOf(frame, camera);
  if (!target || !shows('target', target.name)) return;
  pen.line(track(timeline, 'target', target.name, trailStart, index), {
    color: color('target', target.name),
    alpha: 0.4,
  });
}

/** Where the camera has just been, coloured by its speed or its cost. A click on it moves the cursor to that frame. */
export const trail: Layer = {
  id: 'trail',
  title: 'Breadcrumbs',
  draw(pen, moment) {
    const { timeline, trailStart, index } = moment;
    const [kind, owner] = seriesOwner(moment);
    const points = track(timeline, kind, owner, trailStart, index);
    if (pen instanceof Picker) {
      for (let i = 1; i < points.length; i++) {
        pen.handle = { time: timeline.timeOf(trailStart + i) };
        pen.lines([[points[i - 1], points[i]]]);
      }
      return;
    }
    drawTargetTrail(pen, moment);
    const speeds = timeline.values(seriesKey(kind, owner, 'speed'), trailStart, index);
    if (!speeds.some((speed) => speed >= 0)) return;
    const zone = trailMeasure.get() === 'cost' ? cameraZoneOf(moment) : undefined;
    const costs = zone === undefined ? undefined : timeline.values(seriesKey('zone', zone), trailStart, index);
    // A cut stays a cut, whatever it cost.
    const values = costs?.map((cost, i) => (speeds[i] >= 0 ? cost || 0 : Number.NaN)) ?? speeds;
    const top = topSpeed(values);
    drawBySpeed(pen, points, values, top, 2);
    pen.legend(costs ? `Cost of ${zone}` : 'Speed', SPEED_COLORS, '0', `${top} ${costs ? 'ms' : 'm/s'}`);
  },
};
