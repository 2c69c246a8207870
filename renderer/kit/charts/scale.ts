import type { TimeRange } from '../../../core/timeline/envelope';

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

export function ticks([low, high]: Domain, count: number): { values: number[]; decimals: number } {
  const step = niceStep(high - low, count);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.min(200, Math.max(0, Math.floor(high / step + 1e-9) - first + 1)) || 0;
  return {
    values: Array.from({ length }, (_, i) => Math.min(high, Math.max(low, (first + i) * step))),
    decimals: Math.min(9, Math.max(0, -Math.floor(Math.log10(step) + 1e-9))),
  };
}

/** Round bounds for some data. The present ones stay while they still fit well, so that an axis does not flicker. */
export function fitDomain(least: number, greatest: number, present?: Domain): Domain {
  if (!(least <= greatest)) return present ?? [0, 1];
  // Data that comes near zero is read against it. Rounding noise on a constant is not blown up.
  const low = least > 0 && least < greatest / 2 ? 0 : least;
  const span = Math.max(greatest - low, Math.abs(greatest) * 1e-6, 1e-3);
  if (present && low >= present[0] && greatest <= present[1] && span > (present[1] - present[0]) / 3) return present;
  const step = niceStep(span, 4);
  const bottom = Math.floor(low / step) * step;
  const fitted: Domain = [bottom, Math.max(Math.ceil(greatest / step) * step, bottom + step)];
  return present && present[0] === fitted[0] && present[1] === fitted[1] ? present : fitted;
}
