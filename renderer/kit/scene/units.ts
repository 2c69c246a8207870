import { clamp } from '../../../core/math/scalar';
import type { SpaceConverter } from '../../../core/space';
import { lengthUnit } from '../../../core/timeline/series';
import type { Vec3 } from '../../../protocol/frame';
import { fixed } from '../ui/format';

/** Standard lengths and places, as text in the game's own numbers. */

function decimals({ space }: SpaceConverter): number {
  return clamp(2 - Math.floor(Math.log10(space.unitsPerMeter)), 0, 6);
}

export function lengthText(meters: number, converter: SpaceConverter): string {
  const { unitsPerMeter } = converter.space;
  const finer = Math.abs(meters) < 0.1 ? 1 : 0;
  return `${fixed(meters * unitsPerMeter, decimals(converter) + finer)} ${lengthUnit(converter.space)}`;
}

export function placeText(point: Vec3, converter: SpaceConverter): string {
  const parts = converter.toGamePoint(point).map((part) => fixed(part, decimals(converter)));
  return `${parts.join(', ')} ${lengthUnit(converter.space)}`;
}

/** The least of 1, 2, 5, 10, 20 and so on that is at least this. */
export function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  // A hair over a round number is rounding, and must not change the scale.
  return Number((decade * ([1, 2, 5].find((step) => step * decade * 1.001 >= value) ?? 10)).toPrecision(1));
}
