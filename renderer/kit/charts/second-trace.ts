import type { Session } from '../session/session';
import { type Trace, traceOf } from './trace';

export const SECOND_DASHES = [4, 3];

/** The second take's part of a plot, on the times of the run that is shown. */
export function secondTrace({ second, playhead }: Session, key: string, pixels: number): Trace | undefined {
  if (!second?.timeline.seriesKeys.has(key)) return undefined;
  const { view } = playhead;
  const start = Math.max(view.start, second.range.start);
  const end = Math.min(view.end, second.range.end);
  if (!(start < end)) return undefined;
  const own = { start: start + second.offset, end: end + second.offset };
  const trace = traceOf(second.timeline, key, own, (pixels * (end - start)) / (view.end - view.start));
  return { ...trace, times: Float64Array.from(trace.times, (time) => time - second.offset) };
}
