import { envelope, type TimeRange } from '../../../core/timeline/envelope';
import type { Timeline } from '../../../core/timeline/timeline';
import { remembered } from './remembered';
import { type Area, type Domain, yOf } from './scale';

/** For each pixel, the greatest value of the frames that it shows. A frame covers the time since the one before it. */
export const columnsOf = remembered(buildColumns);

function buildColumns(timeline: Timeline, key: string, range: TimeRange, pixels: number): Float64Array {
  const slices = Math.max(1, Math.round(pixels));
  const { greatest } = envelope(timeline, key, range, slices);
  if (timeline.indexAt(range.end) - timeline.indexAt(range.start) > slices * 3) return greatest;
  for (let i = 0; i < slices; i++) {
    const time = range.start + ((i + 0.5) / slices) * (range.end - range.start);
    if (greatest[i] === Number.NEGATIVE_INFINITY && time > timeline.startTime)
      greatest[i] = timeline.value(key, timeline.indexAt(time) + 1);
  }
  return greatest;
}

/** Turns columns into the tops of a stack, in place, and gives the highest. */
export function stack(layers: Float64Array[]): number {
  let highest = 0;
  for (const [level, tops] of layers.entries()) {
    for (let i = 0; i < tops.length; i++) {
      tops[i] = (level > 0 ? layers[level - 1][i] : 0) + (Math.max(tops[i], 0) || 0);
      highest = Math.max(highest, tops[i]);
    }
  }
  return highest;
}

/** Fills from the bottom of the area up to each column. */
export function drawColumns(context: CanvasRenderingContext2D, tops: Float64Array, domain: Domain, area: Area): void {
  const step = area.width / tops.length;
  const bottom = area.top + area.height;
  context.beginPath();
  context.moveTo(area.left, bottom);
  for (let i = 0; i < tops.length; i++) {
    const y = tops[i] > 0 ? Math.max(area.top, yOf(tops[i], domain, area)) : bottom;
    context.lineTo(area.left + i * step, y);
    context.lineTo(area.left + (i + 1) * step, y);
  }
  context.lineTo(area.left + area.width, bottom);
  context.fill();
}
