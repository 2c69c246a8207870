import { clamp } from '../../../core/math/scalar';
import type { TimeRange } from '../../../core/timeline/envelope';
import { fixed } from '../ui/format';

export type Domain = [low: number, high: number];

/** Where a chart's data goes on its canvas, in CSS pixels. */
export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function xOf(time: number, { start, end }: TimeRange, area: Pick<Area, 'left' | 'width'>): number {
  return area.left + ((time - start) / (end - start)) * area.width;
}

export function yOf(value: number, [low, high]: Domain, area: Area): number {
  return area.top + (1 - (value - low) / (high - low)) * area.height;
}

/** 1, 2 or 5 times a power of ten, that cuts a span into at most about `count` parts. */
function niceStep(span: number, count: number): number {
  const rough = span / Math.max(1, count);
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

export function ticks([low, high]: Domain, count: number): { values: number[]; decimals: number; step: number } {
  const step = niceStep(high - low, count);
  const first = Math.ceil(low / step - 1e-9);
  const length = clamp(Math.floor(high / step + 1e-9) - first + 1, 0, 200) || 0;
  return {
    values: Array.from({ length }, (_, i) => clamp((first + i) * step, low, high)),
    step,
    decimals: clamp(-Math.floor(Math.log10(step) + 1e-9), 0, 20),
  };
}

/** A value that varies by less than this share of itself is steady: that is a few steps of a 32-bit number. */
const STEADY_SHARE = 1e-6;
/** A steady value is shown with this share of itself on each side. */
const STEADY_MARGIN = 0.1;
/** A tick's label has room for about this many. */
const LABEL_CHARACTERS = 6;

/**
 * Round bounds for some data, in which less than `resolution` is noise. The present ones stay while they still fit well, so
 * that an axis does not flicker.
 */
export function fitDomain(least: number, greatest: number, present?: Domain, resolution = 0): Domain {
  if (!(least <= greatest)) return present ?? [0, 1];
  const size = Math.max(Math.abs(least), Math.abs(greatest));
  // Data that comes near zero is read against it.
  let [low, high] = [least > 0 && least < greatest / 2 ? 0 : least, greatest];
  if (size <= resolution) [low, high] = [least < 0 ? -1 : 0, 1];
  else if (high - low <= Math.max(size * STEADY_SHARE, resolution))
    [low, high] = [low - size * STEADY_MARGIN, high + size * STEADY_MARGIN];
  if (present && low >= present[0] && high <= present[1] && high - low > (present[1] - present[0]) / 3) return present;
  const step = niceStep(high - low, 4);
  const fitted: Domain = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  return present && present[0] === fitted[0] && present[1] === fitted[1] ? present : fitted;
}

/** Short labels for an axis. Where the ticks differ only in their last digits, they count from a `base`. */
export function labelTicks({ values, decimals, step }: ReturnType<typeof ticks>): { labels: string[]; base?: string } {
  const shortest = (numbers: number[]): string[][] => [
    numbers.map((value) => fixed(value, decimals)),
    numbers.map((value) =>
      Math.abs(value) < step / 2
        ? '0'
        : Number((Math.round(value / step) * step).toPrecision(12))
            .toExponential()
            .replace('+', ''),
    ),
  ];
  const fits = (labels: string[]): boolean => labels.every(({ length }) => length <= LABEL_CHARACTERS);
  const labels = shortest(values).find(fits);
  if (labels) return { labels };
  const offsets = shortest(values.map((value) => value - values[0]));
  return { labels: (offsets.find(fits) ?? offsets[1]).map((label) => `+${label}`), base: fixed(values[0], decimals) };
}
