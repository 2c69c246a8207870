import type { TunableMessage, TunedValue } from '../../protocol/messages';
import { clamp } from '../math/scalar';

export const SWEEP_POINTS = { usual: 7, most: 32 };

/** Without a range of the game's: from half the value to twice it. */
export function sweepRange({ value, min, max }: TunableMessage): [from: number, to: number] {
  const ends = [Number(value) / 2 || 0, Number(value) * 2 || 1].sort((a, b) => a - b);
  const from = Number.isFinite(min) ? Number(min) : Math.min(ends[0], max ?? ends[0]);
  return [from, Number.isFinite(max) ? Number(max) : Math.max(from, ends[1])];
}

/** Every choice, or even steps that a designer could have typed, inside the game's own range. */
export function sweepValues(
  tunable: TunableMessage,
  from?: number,
  to?: number,
  count = SWEEP_POINTS.usual,
): TunedValue[] {
  const { choices, value, step, min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = tunable;
  if (choices) return choices.slice(0, SWEEP_POINTS.most);
  if (typeof value === 'boolean') return [false, true];
  const [first, last] = sweepRange(tunable).map((end, i) => clamp([from, to][i] ?? end, min, max));
  const grain = step ?? 10 ** Math.floor(Math.log10(Math.abs(last - first) / count / 4));
  const values = Array.from({ length: count }, (_, i) => {
    const exact = first + ((last - first) * i) / Math.max(1, count - 1);
    return i === 0 || i === count - 1 || !grain ? exact : Math.round(exact / grain) * grain;
  });
  return [...new Set(values.map((number) => clamp(Number(number.toPrecision(12)), min, max)))];
}
