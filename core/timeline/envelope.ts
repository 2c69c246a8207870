import { entry } from '../maps';
import { firstWhere } from '../search';
import type { StoredPage, Timeline } from './timeline';

export interface TimeRange {
  start: number;
  end: number;
}

/** The least and the greatest value in each of some equal slices of time. An empty slice has least > greatest. */
export interface Envelope {
  least: Float64Array;
  greatest: Float64Array;
}

/** Pages are summed up again in groups of these sizes, so that ten hours cost about as much to draw as ten minutes. */
const GROUP_SIZES = [64, 8];

type Extremes = [least: number, greatest: number];

/** By series, and then by the size of a group. */
const groupExtremes = new WeakMap<Timeline, Map<string, Extremes[][]>>();

/** A series at the resolution of a plot. It keeps extremes and never averages, so a one-frame spike shows at any zoom. */
export function envelope(timeline: Timeline, key: string, { start, end }: TimeRange, slices: number): Envelope {
  const least = new Float64Array(slices).fill(Number.POSITIVE_INFINITY);
  const greatest = new Float64Array(slices).fill(Number.NEGATIVE_INFINITY);
  const perSecond = slices / (end - start);
  const put = (time: number, low: number, high: number): void => {
    const slice = Math.min(slices - 1, Math.floor((time - start) * perSecond));
    if (low < least[slice]) least[slice] = low;
    if (high > greatest[slice]) greatest[slice] = high;
  };
  const fitsSlice = (from: number, to: number): boolean => from >= start && to <= end && (to - from) * perSecond <= 1;

  const bySeries = groupExtremes.get(timeline) ?? new Map();
  groupExtremes.set(timeline, bySeries);
  const groups = entry<string, Extremes[][]>(bySeries, key, () => []);
  const { pages } = timeline;
  for (let p = firstWhere(pages.length, (i) => endOf(pages[i]) >= start); pages[p]?.times[0] <= end; p++) {
    const page = pages[p];
    const from = page.times[0];
    const size = GROUP_SIZES.find(
      (size) => p % size === 0 && p + size <= timeline.closedPageCount && fitsSlice(from, endOf(pages[p + size - 1])),
    );
    if (size) {
      groups[size] ??= [];
      groups[size][p / size] ??= extremesOf(pages.slice(p, p + size), key);
      put((from + endOf(pages[p + size - 1])) / 2, ...groups[size][p / size]);
      p += size - 1;
      continue;
    }
    const place = page.layout.get(key);
    if (place === undefined) continue;
    if (fitsSlice(from, endOf(page))) {
      put((from + endOf(page)) / 2, page.extremes[2 * place], page.extremes[2 * place + 1]);
      continue;
    }
    // Until its detail is back, a page is drawn as the band between its extremes.
    const column = timeline.column(page, key);
    for (let i = 0; i < page.times.length; i++) {
      const time = page.times[i];
      if (time < start || time > end) continue;
      if (column) put(time, column[i], column[i]);
      else put(time, page.extremes[2 * place], page.extremes[2 * place + 1]);
    }
  }
  return { least, greatest };
}

function endOf({ times }: StoredPage): number {
  return times[times.length - 1];
}

function extremesOf(pages: StoredPage[], key: string): Extremes {
  return pages.reduce<Extremes>(
    ([low, high], { layout, extremes }) => {
      const place = layout.get(key);
      return place === undefined
        ? [low, high]
        : [Math.min(low, extremes[2 * place]), Math.max(high, extremes[2 * place + 1])];
    },
    [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY],
  );
}

/**
 * The index of the first frame at which a series is greatest, between two times, or -1 if it has no value there. It reads
 * only the pages that may hold it, and gives nothing while one of those is on its way.
 */
export function indexOfGreatest(timeline: Timeline, key: string, { start, end }: TimeRange): number | undefined {
  const bounded = timeline.pages.flatMap((page) => {
    const place = page.layout.get(key);
    return place === undefined || page.times[0] > end || endOf(page) < start
      ? []
      : { page, most: page.extremes[2 * place + 1] };
  });
  let best = { index: -1, value: Number.NEGATIVE_INFINITY };
  for (const { page, most } of bounded.sort((a, b) => b.most - a.most)) {
    if (most <= best.value) break;
    const column = timeline.column(page, key);
    if (!column) return undefined;
    for (const [i, time] of page.times.entries()) {
      if (time >= start && time <= end && column[i] > best.value)
        best = { index: page.firstIndex + i, value: column[i] };
    }
  }
  return best.index;
}
