/** The kinds of object that an attached game's tunables are on. Each is set by code of its own shape. */
export type OwnerKind =
  | 'three-camera'
  | 'orbit-controls'
  | 'camera-controls'
  | 'babylon-camera'
  | 'playcanvas-camera'
  | 'playcanvas-script'
  | 'phaser-camera'
  | 'phaser-deadzone'
  | 'react'
  | 'gui';
