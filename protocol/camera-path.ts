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
}

/** A camera path as plain JSON. */
export interface CameraPathData {
  version: 1;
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
