import { firstSpanFrom } from './history';
import type { Span } from './page';

/** The spans of a lane that are drawn as one. */
export interface SpanGroup {
  first: number;
  count: number;
}

/**
 * A lane between two times, at a cost that follows the pixels. Spans that are each shorter than `leastSeconds`, and that
 * follow each other as closely, are one group. So a lane that changes in every frame never looks steady.
 */
export function* groupSpans(spans: Span[], start: number, end: number, leastSeconds: number): Generator<SpanGroup> {
  const isShort = (i: number): boolean => spans[i].end - spans[i].start < leastSeconds;
  for (let first = firstSpanFrom(spans, start); spans[first]?.start <= end; ) {
    let last = first;
    while (isShort(last) && spans[last].end <= end) {
      const next = firstSpanFrom(spans, spans[last].end + leastSeconds);
      const reached =
        next < spans.length && isShort(next) && spans[next].start <= spans[last].end + leastSeconds ? next : next - 1;
      if (reached <= last) break;
      last = reached;
    }
    yield { first, count: last - first + 1 };
    first = last + 1;
  }
}
