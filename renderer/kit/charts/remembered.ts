import type { TimeRange } from '../../../core/timeline/envelope';
import type { Timeline } from '../../../core/timeline/timeline';

type Reduce<T> = (timeline: Timeline, key: string, range: TimeRange, pixels: number) => T;

/** Keeps the last reduction of each series, so that moving only the cursor reads no data. Results must not be changed. */
export function remembered<T>(reduce: Reduce<T>): Reduce<T> {
  const byTimeline = new WeakMap<Timeline, Map<string, { inputs: string; result: T }>>();
  return (timeline, key, range, pixels) => {
    const bySeries = byTimeline.get(timeline) ?? new Map();
    byTimeline.set(timeline, bySeries);
    const inputs = `${range.start} ${range.end} ${pixels} ${timeline.version}`;
    if (bySeries.get(key)?.inputs !== inputs)
      bySeries.set(key, { inputs, result: reduce(timeline, key, range, pixels) });
    return bySeries.get(key).result;
  };
}
