import { parseSeriesKey } from './series';
import type { Timeline } from './timeline';

/** About a minute. A series that has been absent for longer starts afresh. */
const LOOK_BACK_FRAMES = 3600;

/** With no `rule` or `hint`, any will do. */
export type Condition =
  | { on: 'rule'; rule?: string }
  | { on: 'hint'; hint?: string }
  | { on: 'value'; series: string; crossing: 'above' | 'below'; limit: number };

/** The first frame, from index `from` on, in which a hint changed or a value crossed its limit. */
export function firstHit(
  timeline: Timeline,
  condition: Exclude<Condition, { on: 'rule' }>,
  from: number,
): number | undefined {
  const last = timeline.frameCount - 1;
  if (condition.on === 'hint') {
    const winner = (index: number): string | undefined =>
      timeline.frame(index)?.hints?.find(({ active }) => active)?.name;
    for (let index = Math.max(1, from); index <= last; index++) {
      const now = winner(index);
      if (now !== winner(index - 1) && (condition.hint ?? now) === now) return index;
    }
    return undefined;
  }
  const { series, crossing, limit } = condition;
  // Most values keep 32 bits, in which 0.1 is a hair over the limit 0.1.
  const isPast = (value: number): boolean =>
    Math.fround(value) !== Math.fround(limit) && (crossing === 'above' ? value > limit : value < limit);
  let before = lastKnown(timeline, series, from - 1);
  for (const [i, value] of timeline.values(series, from, last).entries()) {
    // A rate is not known across a cut or a gap, and that is no crossing.
    if (Number.isNaN(value)) continue;
    // A game may report a value only while it matters.
    const wasShort = before === undefined ? from + i > 0 && parseSeriesKey(series).kind === 'value' : !isPast(before);
    if (wasShort && isPast(value)) return from + i;
    before = value;
  }
  return undefined;
}

function lastKnown(timeline: Timeline, series: string, index: number): number | undefined {
  const isKnown = (value: number): boolean => !Number.isNaN(value);
  const latest = timeline.value(series, index);
  return isKnown(latest)
    ? latest
    : timeline.values(series, Math.max(0, index - LOOK_BACK_FRAMES), index).findLast(isKnown);
}
