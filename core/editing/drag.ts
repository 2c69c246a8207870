import type { Quat, Vec3 } from '../../protocol/frame';
import { fromAxisAngle, multiply, unit } from '../math/quaternion';
import { clamp } from '../math/scalar';
import { add, dot, subtract } from '../math/vector';
import type { SpaceConverter } from '../space';

/** From a drag in the standard space to the game's own numbers, short enough to read in a tuning file. */

/** Within about 4 degrees of the line of sight, a pixel would move a handle without end. */
const MIN_SINE_SQUARED = 0.005;

/** How far along a line its nearest point to a ray is. Both directions are of unit length. */
export function alongLine(ray: { origin: Vec3; direction: Vec3 }, from: Vec3, way: Vec3): number | undefined {
  const offset = subtract(ray.origin, from);
  const cosine = dot(way, ray.direction);
  const sineSquared = 1 - cosine * cosine;
  if (!(sineSquared > MIN_SINE_SQUARED)) return undefined;
  const along = (dot(offset, way) - cosine * dot(offset, ray.direction)) / sineSquared;
  // Past its vanishing point, the line is met behind the eye.
  return along * cosine > dot(offset, ray.direction) ? along : undefined;
}

export const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals)) || 0;

/** The decimals that give a length in the game's units to about a millimetre. */
export function lengthDecimals({ space }: SpaceConverter): number {
  return clamp(3 - Math.floor(Math.log10(space.unitsPerMeter)), 0, 12);
}

export function tidyLength(length: number, space: SpaceConverter): number {
  return rounded(length, lengthDecimals(space));
}

export function tidyPoint(point: Vec3, space: SpaceConverter): Vec3 {
  return point.map((part) => tidyLength(part, space)) as Vec3;
}

/** Six decimals are a ten-thousandth of a degree. */
export function tidyParts<Parts extends number[]>(parts: Parts): Parts {
  return parts.map((part) => rounded(part, 6)) as Parts;
}

/** A game's point after a move in the standard space. A coordinate that does not move keeps all its digits. */
export function moved(point: Vec3, byMeters: Vec3, space: SpaceConverter): Vec3 {
  const by = tidyPoint(space.toGamePoint(byMeters), space);
  return tidyPoint(add(point, by), space).map((part, i) => (by[i] === 0 ? point[i] : part)) as Vec3;
}

/** A turn about a standard axis, as the game's own quaternion. */
export function gameTurn(axis: Vec3, radians: number, space: SpaceConverter): Quat {
  return fromAxisAngle(space.toGameDirection(axis), space.mirrors ? -radians : radians);
}

export function turned(rotation: Quat, by: Quat): Quat {
  return tidyParts(unit(multiply(by, rotation)));
}
