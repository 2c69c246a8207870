import type { SerializedBVH } from 'three-mesh-bvh';
import type { PackedMesh } from '../../../../core/model/meshes';
import type { Vec3 } from '../../../../protocol/frame';
import type { Space } from '../../../../protocol/space';
import type { Eye } from '../draw/projection';

/** What the window and its level worker say to each other. A shape is one version of a mesh, known by a number. */

export const BACKGROUND = '#14171d';

/**
 * `solid` is a plain surface, and `glass` one that is seen through. A surface that may hide the camera or its target
 * is drawn twice: `cut` leaves a hole around them, and `veil` fills that hole faintly. `crease` is for lines.
 */
export type Finish = 'solid' | 'glass' | 'cut' | 'veil' | 'crease';

export type WebGlState = 'fine' | 'lost' | 'missing';

/** Something that the level must not hide, with the metres around it that are cleared. */
export interface Clearing {
  center: Vec3;
  radius: number;
  /** Where the line of sight to it starts. */
  from: Vec3;
}

export interface Staging {
  /** How far away the things of interest are, which sets the haze and the grid. */
  focusMeters: number;
  /** What hides a clearing fades altogether where it is nearer than this, as when the eye is inside a building. */
  foregroundMeters?: number;
  clearings: Clearing[];
  /** The height below which nothing is cleared. */
  floor: number;
}

export interface PlacedShape {
  shape: number;
  matrix: number[];
  tint: string;
  isGlass: boolean;
}

export interface PictureOrder extends Staging {
  eye: Eye;
  /** In CSS pixels. */
  width: number;
  height: number;
  pixelRatio: number;
  inSoftware: boolean;
  placed: PlacedShape[];
}

export interface PartOrder {
  shape: number;
  part: PackedMesh;
  origin: Vec3;
  space: Space;
}

/** A shape's first `partCount` parts as one, with the tree that finds where a ray meets them. */
export interface ShapeTree {
  shape: number;
  partCount: number;
  positions: Float32Array;
  tree: SerializedBVH;
}

export type ToLevelWorker = PartOrder | { forget: number } | { picture: PictureOrder };

/** Pictures are answered in order. With no WebGL there is none. */
export type FromLevelWorker = ShapeTree | { bitmap: ImageBitmap | undefined } | { webGl: WebGlState };
