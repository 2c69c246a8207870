import type { TimeRange } from '../../../core/timeline/envelope';
import { type Area, type Domain, xOf, yOf } from './scale';
import type { Trace } from './trace';

/** A line that rises and falls by this many pixels for each pixel across reads as a solid band. */
const BAND_STEEPNESS = 8;

/** A band is far quicker to fill than to stroke, and looks the same. */
export function isBand({ values, exact }: Trace, [low, high]: Domain, area: Area): boolean {
  if (exact) return false;
  let travel = 0;
  for (let i = 1; i < values.length; i++) travel += Math.abs(values[i] - values[i - 1]) || 0;
  return (travel / (high - low)) * area.height > BAND_STEEPNESS * area.width;
}

/** Fills whole pixels of the screen, since smoothed edges are what make a stroke slow. Equal columns are one rectangle. */
export function drawBand(
  context: CanvasRenderingContext2D,
  { times, values }: Trace,
  range: TimeRange,
  domain: Domain,
  area: Area,
): void {
  const scale = context.getTransform().a;
  const snap = (pixels: number): number => Math.round(pixels * scale) / scale;
  let run = { left: 0, right: 0, top: 0, bottom: 0 };
  const fillRun = (): void => context.fillRect(run.left, run.top, run.right - run.left, run.bottom - run.top);
  for (let i = 1; i < times.length; i++) {
    // The two points of a column share a time. It reaches back to where the line left the column before it.
    if (times[i] !== times[i - 1]) continue;
    const joined = Number.isFinite(values[i - 2]);
    const before = joined ? values[i - 2] : values[i];
    const x = xOf(times[i], range, area);
    const column = {
      left: joined ? run.right : snap(x - 0.5),
      right: snap(x + 0.5),
      top: snap(yOf(Math.max(before, values[i - 1], values[i]), domain, area) - 0.5),
      bottom: snap(yOf(Math.min(before, values[i - 1], values[i]), domain, area) + 0.5),
    };
    // A column must never round away to nothing, or a spike would go with it.
    column.left = Math.min(column.left, column.right - 1 / scale);
    if (joined && column.top === run.top && column.bottom === run.bottom) run.right = column.right;
    else {
      fillRun();
      run = column;
    }
  }
  fillRun();
}
