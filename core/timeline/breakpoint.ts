import type { Timeline } from './timeline';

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
  const isPast = (value: number): boolean => (crossing === 'above' ? value > limit : value < limit);
  const first = Math.max(0, from - 1);
  const values = timeline.values(series, first, last);
  const at = values.findIndex((value, i) => i > 0 && isPast(value) && !isPast(values[i - 1]));
  return at < 0 ? undefined : first + at;
}
