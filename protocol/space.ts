export const AXES = ['x', 'y', 'z', '-x', '-y', '-z'] as const;
export type Axis = (typeof AXES)[number];

/** A game's axes and units. */
export interface Space {
  /** The world's up. */
  up: Axis;
  handedness: 'right' | 'left';
  /** The camera's own axis that it looks along. */
  forward: Axis;
  /** The camera's own up axis, when it is not `up`. */
  cameraUp?: Axis;
  unitsPerMeter: number;
  /** A 2D game, whose units are pixels. */
  flat?: boolean;
}

export const DEFAULT_SPACE: Space = { up: 'y', handedness: 'right', forward: '-z', unitsPerMeter: 1 };
