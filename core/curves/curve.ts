import type { Vec3 } from '../../protocol/frame';
import { clamp } from '../math/scalar';
import { arcLength, indexAt, parameterIn, slicesOf } from './arc-length';
import { nearestFrom, nearestOverall } from './nearest';
import { type CurveOptions, pointOn, type Segment, segmentsOf, velocityOn } from './segments';

/**
 * A parameter counts keys: 0 is the first, and 1.5 is between the second and the third. A distance is measured along
 * the curve from its start. Past the ends, both are clamped on an open curve and wrap on a closed one.
 */
export interface Curve {
  readonly length: number;
  pointAt(parameter: number): Vec3;
  /** The derivative by the parameter. It is zero where the curve stops. */
  tangentAt(parameter: number): Vec3;
  distanceAt(parameter: number): number;
  /** For even speed: `pointAt(parameterAt(speed * time))`. */
  parameterAt(distance: number): number;
  /**
   * The parameter of the nearest point. Given the last answer as `previous`, it slides from there, and so does not
   * leap to another stretch of the curve that happens to pass nearer.
   */
  nearest(point: Vec3, previous?: number): number;
}

export function createCurve(keys: readonly Vec3[], options: CurveOptions = {}): Curve {
  return curveAlong(segmentsOf(structuredClone(keys), options), keys.length, options.closed);
}

export function curveAlong(segments: Segment[], keyCount: number, closed = false): Curve {
  const slices = slicesOf(segments);
  const last = slices[slices.length - 1];
  const length = last.startDistance + last.length;
  const end = keyCount > 1 ? last.to : 0;

  const within = (value: number, most: number): number =>
    closed && most > 0 && (value < 0 || value > most) ? value - Math.floor(value / most) * most : clamp(value, 0, most);
  const sliceIndex = (parameter: number): number => indexAt(slices, (slice) => slice.from, within(parameter, end));

  return {
    length,
    pointAt: (parameter) => pointOn(slices[sliceIndex(parameter)].segment, within(parameter, end)),
    tangentAt: (parameter) => velocityOn(slices[sliceIndex(parameter)].segment, within(parameter, end)),
    distanceAt(parameter) {
      const slice = slices[sliceIndex(parameter)];
      return slice.startDistance + arcLength(slice.segment, slice.from, within(parameter, end));
    },
    parameterAt(distance) {
      const along = within(distance, length);
      if (along === 0) return 0;
      const slice = slices[indexAt(slices, (each) => each.startDistance, along)];
      return parameterIn(slice, along - slice.startDistance);
    },
    nearest: (point, previous) =>
      previous === undefined ? nearestOverall(slices, point) : nearestFrom(slices, sliceIndex(previous), closed, point),
  };
}
