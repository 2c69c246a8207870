import type { TunableMessage, TunedValue } from '../../protocol/messages';
import { clamp } from '../math/scalar';

/** A tunable that a search varies: a number within a range, or one of some choices. */
export interface Axis {
  path: string;
  /** What the game was played with. It may lie outside the range. */
  present: TunedValue;
  min?: number;
  max?: number;
  step?: number;
  choices?: (string | number | boolean)[];
}

/** A range whose ends differ by more than this factor, as those of a near plane do, is searched by ratios. */
const RATIO_RANGE = 20;
/** A range is searched in about this many steps, which gives numbers that a person would type. */
const STEPS = 50;
/** Where the game gives no limit, a number is tried from this share of its value to this many times it. */
const REACH = { down: 1 / 25, up: 4 };

export function canVary({ value, choices }: TunableMessage): boolean {
  return choices !== undefined || typeof value === 'number' || typeof value === 'boolean';
}

export function axisOf({ path, min, max, step, choices }: TunableMessage, present: TunedValue): Axis {
  if (choices || typeof present === 'boolean') return { path, present, choices: choices ?? [false, true] };
  if (Number.isFinite(min) && Number.isFinite(max)) return { path, present, min, max, step };
  const about = Number.isFinite(present) && present !== 0 ? Number(present) : 1;
  const [low, high] = [about * REACH.down, about * REACH.up]
    .map((end) => clamp(Number(end.toPrecision(2)), min ?? -Infinity, max ?? Infinity))
    .sort((a, b) => a - b);
  return { path, present, min: low, max: high, step };
}

const isByRatio = ({ min = 0, max = 0 }: Axis): boolean => min > 0 && max > min * RATIO_RANGE;

/** The value at a place along the axis, from 0 to 1. */
export function valueOn(axis: Axis, place: number): TunedValue {
  const { choices, min = 0, max = 1, step = 0 } = axis;
  if (choices) return choices[clamp(Math.floor(place * choices.length), 0, choices.length - 1)];
  if (place <= 0 || place >= 1) return place <= 0 ? min : max;
  if (isByRatio(axis)) return clamp(Number((min * (max / min) ** place).toPrecision(2)), min, max);
  const fine = 10 ** Math.floor(Math.log10((max - min) / STEPS));
  const grain = step > fine && step * 2 < max - min ? step : fine;
  return clamp(Number((Math.round((min + (max - min) * place) / grain) * grain).toPrecision(12)), min, max);
}

/** Of a number. One outside the range is at its end. */
export function placeOn(axis: Axis, value: TunedValue): number {
  const { min = 0, max = 1 } = axis;
  const inside = clamp(Number(value) || 0, min, max);
  return isByRatio(axis) ? Math.log(inside / min) / Math.log(max / min) : (inside - min) / (max - min);
}

/** How large a change it is, from 0 to 1. Another choice counts as half the range of a number. */
export function changeOn(axis: Axis, value: TunedValue): number {
  if (value === axis.present) return 0;
  return axis.choices ? 0.5 : Math.max(1 / STEPS ** 2, Math.abs(placeOn(axis, value) - placeOn(axis, axis.present)));
}
