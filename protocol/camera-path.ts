import type { Quat, Vec3 } from './frame';
import type { Space } from './space';

/** A camera path, as `camscope/curves` plays it and as a tunable holds it. */

export const CURVE_KINDS = ['linear', 'hermite', 'catmull-rom', 'kochanek-bartels', 'bezier', 'b-spline'] as const;
export type CurveKind = (typeof CURVE_KINDS)[number];

export const ORIENTATION_KINDS = ['nlerp', 'slerp', 'squad'] as const;
export type OrientationKind = (typeof ORIENTATION_KINDS)[number];

export const EASINGS = ['linear', 'in', 'out', 'in-out', 'smoother'] as const;
export type Easing = (typeof EASINGS)[number];

export const AIMS = ['keys', 'target'] as const;

export interface CameraKey {
  position: Vec3;
  rotation: Quat;
  /** Vertical, in degrees. */
  fov: number;
  /** For a `hermite` curve. */
  tangent?: Vec3;
  /** From version 2: the key takes no part in shaping the curve, which is then bent to pass through it. */
  breakdown?: Breakdown;
  /** From version 2: when the key is passed, as a share of the duration, before easing. The ends have none. */
  timeShare?: number;
}

export interface Breakdown {
  /** How far it is from the ordinary key before it to the one after, in the curve's parameter: between 0 and 1. */
  share: number;
  /** Breakdowns bend the curve one after another, from the least `order`. */
  order: number;
}

/** A camera path as plain JSON. */
export interface CameraPathData {
  /** 2 only if a key uses it, so that a player of version 1 refuses what it would play wrongly, and no more. */
  version: 1 | 2;
  keys: CameraKey[];
  /** In seconds. */
  duration: number;
  /** Defaults to `catmull-rom`. */
  curve?: CurveKind;
  /** Defaults to `squad`. */
  orientation?: OrientationKind;
  /** From time to distance. Defaults to `linear`. */
  easing?: Easing;
  /** `target` faces a point with a level horizon. Defaults to `keys`. */
  aim?: (typeof AIMS)[number];
  /** The point to face, unless `poseAt` is given one that moves. */
  target?: Vec3;
  /** The game's axes, which facing a target needs. Defaults to y up, right-handed, and looking along -z. */
  space?: Partial<Space>;
  /** For a `kochanek-bartels` curve. */
  tension?: number;
  continuity?: number;
  bias?: number;
}

/** In version 1, a field of that name is the game's own. */
export function breakdownOf({ version, keys }: CameraPathData, index: number): Breakdown | undefined {
  return version === 1 ? undefined : keys[index]?.breakdown;
}

export function timeShareOf({ version, keys }: CameraPathData, index: number): number | undefined {
  return version === 1 ? undefined : keys[index]?.timeShare;
}

/** Keys that are nearer than this, as a share, could not be told apart at the end of a long path. */
const MIN_SHARE = 1e-9;

const isBetween = (least: number, share: number): boolean =>
  Number.isFinite(share) && Math.min(share - least, 1 - share) > MIN_SHARE;

/** What is wrong with the fields that version 2 adds to keys, if anything. */
export function keysError(path: CameraPathData): string | undefined {
  return breakdownError(path) ?? timeError(path);
}

function timeError(path: CameraPathData): string | undefined {
  let least = 0;
  for (const index of path.keys.keys()) {
    const share = timeShareOf(path, index);
    if (share === undefined) continue;
    if (index === 0 || index === path.keys.length - 1)
      return `key ${index} is at an end, so it cannot have a timeShare`;
    if (!isBetween(least, share)) return `the timeShare of key ${index} must be between ${least} and 1`;
    least = share;
  }
  return undefined;
}

export function breakdownError(path: CameraPathData): string | undefined {
  for (const index of path.keys.keys()) {
    const breakdown = breakdownOf(path, index);
    if (breakdown === undefined) continue;
    if (index === 0 || index === path.keys.length - 1) return `key ${index} is at an end, so it cannot be a breakdown`;
    const least = breakdownOf(path, index - 1)?.share ?? 0;
    if (!Number.isFinite(breakdown?.order)) return `the breakdown of key ${index} needs a number as its order`;
    if (!isBetween(least, breakdown.share)) return `the breakdown of key ${index} needs a share between ${least} and 1`;
  }
  return undefined;
}
