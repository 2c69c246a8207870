import type { CameraKey, CameraPathData } from '../../protocol/camera-path';
import type { Quat } from '../../protocol/frame';
import { unit } from '../math/quaternion';
import { clamp } from '../math/scalar';
import { ease } from './easing';
import { nlerp, slerp, squad } from './orientation';
import { type Segment, segmentsOf } from './segments';

/** Place, rotation and FOV along a path's parameter, before they are given a pace or an aim. */
export interface Track {
  segments: Segment[];
  rotationAt(parameter: number): Quat;
  fovAt(parameter: number): number;
}

export function trackThrough(keys: CameraKey[], path: CameraPathData): Track {
  const { curve: kind, orientation = 'squad', tension, continuity, bias } = path;
  const around = (parameter: number): CameraKey[] =>
    [-1, 0, 1, 2].map((offset) => keys[clamp(Math.floor(parameter) + offset, 0, keys.length - 1)]);
  return {
    segments: segmentsOf(
      keys.map((key) => key.position),
      { kind, tangents: keys.map((key) => key.tangent), tension, continuity, bias },
    ),
    rotationAt(parameter) {
      const [before, a, b, after] = around(parameter).map((key) => unit(key.rotation));
      const t = parameter - Math.floor(parameter);
      return orientation === 'squad' ? squad(before, a, b, after, t) : { nlerp, slerp }[orientation](a, b, t);
    },
    fovAt(parameter) {
      const [before, a, b, after] = around(parameter).map((key) => key.fov);
      const t = parameter - Math.floor(parameter);
      return monotoneCubic(a, monotoneSlope(a - before, b - a), b, monotoneSlope(b - a, after - b), t);
    },
  };
}

/** The slope at a key with which a cubic never overshoots: the harmonic mean of the slopes to its neighbours. */
export function monotoneSlope(left: number, right: number): number {
  return left * right > 0 ? (2 * left * right) / (left + right) : 0;
}

/** The cubic from one value to another, with a slope at each. */
export function monotoneCubic(a: number, leaving: number, b: number, arriving: number, t: number): number {
  return a + (b - a) * ease('in-out', t) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
}
