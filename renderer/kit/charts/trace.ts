import { envelope, type TimeRange } from '../../../core/timeline/envelope';
import type { Timeline } from '../../../core/timeline/timeline';
import { remembered } from './remembered';
import { type Area, type Domain, xOf, yOf } from './scale';

/** Up to this many frames to a pixel are drawn one by one. Beyond it, each pixel shows its least and greatest. */
const FRAMES_PER_PIXEL = 3;
/** Frames this far apart, in pixels, each get a dot. */
const DOT_SPACING = 7;
export const LINE_WIDTH = 1.5;

/** A series, reduced to about as many points as a chart has pixels. NaN breaks the line. */
export interface Trace {
  times: ArrayLike<number>;
  values: ArrayLike<number>;
  least: number;
  greatest: number;
  /** Each point is a frame. */
  exact: boolean;
}

export const traceOf = remembered(buildTrace);

function buildTrace(timeline: Timeline, key: string, range: TimeRange, pixels: number): Trace {
  const first = timeline.indexAt(range.start);
  const last = Math.min(timeline.frameCount - 1, timeline.indexAt(range.end) + 1);
  const exact = last - first <= pixels * FRAMES_PER_PIXEL;
  const points = exact
    ? {
        times: Float64Array.from({ length: last - first + 1 }, (_, i) => timeline.timeOf(first + i)),
        values: timeline.values(key, first, last),
      }
    : outline(timeline, key, range, Math.max(1, Math.round(pixels)));
  let least = Number.POSITIVE_INFINITY;
  let greatest = Number.NEGATIVE_INFINITY;
  for (const value of points.values) {
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  return { ...points, least, greatest, exact };
}

function outline(
  timeline: Timeline,
  key: string,
  range: TimeRange,
  slices: number,
): { times: number[]; values: number[] } {
  const { least, greatest } = envelope(timeline, key, range, slices);
  const times: number[] = [];
  const values: number[] = [];
  let empty = 0;
  for (let i = 0; i < slices; i++) {
    const time = range.start + ((i + 0.5) / slices) * (range.end - range.start);
    if (least[i] <= greatest[i]) {
      // Entering at the nearer extreme keeps a slope from looking like a saw.
      const falling = values[values.length - 1] > (least[i] + greatest[i]) / 2;
      times.push(time, time);
      values.push(falling ? greatest[i] : least[i], falling ? least[i] : greatest[i]);
      empty = 0;
    } else if (++empty === 3) {
      times.push(time);
      values.push(Number.NaN);
    }
  }
  return { times, values };
}

/** It draws with the context's present colours and dashes. */
export function drawTrace(
  context: CanvasRenderingContext2D,
  trace: Trace,
  range: TimeRange,
  domain: Domain,
  area: Area,
  // A line of one pixel needs no outline, and so is several times quicker to stroke.
  lineWidth = trace.times.length > area.width ? 1 : LINE_WIDTH,
): void {
  const { times, values } = trace;
  const dotted = trace.exact && area.width / times.length >= DOT_SPACING;
  context.lineWidth = lineWidth;
  context.lineJoin = 'bevel';
  context.beginPath();
  for (let i = 0; i < times.length; i++) {
    if (Number.isNaN(values[i])) continue;
    const x = xOf(times[i], range, area);
    const y = yOf(values[i], domain, area);
    const joined = Number.isFinite(values[i - 1]);
    if (joined) context.lineTo(x, y);
    else context.moveTo(x, y);
    if (dotted || (!joined && !Number.isFinite(values[i + 1]))) context.fillRect(x - 1.5, y - 1.5, 3, 3);
  }
  context.stroke();
}

export function clipTo(context: CanvasRenderingContext2D, { left, top, width, height }: Area): void {
  context.beginPath();
  context.rect(left, top - 2, width, height + 4);
  context.clip();
}
