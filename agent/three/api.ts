import type { ConnectOptions, Vector3 } from '../api';

/** The adapter's public types. They describe three.js by shape, so any copy and version of it fits. */

/** A `THREE.Object3D`, or anything that extends it. */
export interface ThreeObject {
  readonly name: string;
  readonly type: string;
  readonly visible: boolean;
  readonly userData: Record<string, unknown>;
  readonly parent: ThreeObject | null;
  readonly children: readonly ThreeObject[];
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
}

export interface ThreeCamera extends ThreeObject {
  readonly projectionMatrix: { readonly elements: ArrayLike<number> };
}

/** What an object and its children stop. What is left out is inherited, or else judged from the material. */
export interface Blocking {
  blocksCamera?: boolean;
  blocksSight?: boolean;
}

export interface AttachOptions extends Omit<ConnectOptions, 'simulated'> {
  /** A `WebGLRenderer` or a `WebGPURenderer`. */
  renderer: { render(scene: never, camera: never): unknown };
  scene: ThreeObject;
  /** The camera that the game starts with. Later ones are found when they draw. */
  camera: ThreeCamera;
  /** What the camera is about, such as the player. The checks of sight and framing need it. */
  target?: ThreeObject;
  /** Says what an object blocks, or with `false`, leaves it out of the level. It is called often: keep it quick. */
  classify?(object: ThreeObject): Blocking | false | undefined;
  /** How much of the level is sent, nearest first. The default is 500,000, and 0 sends none. */
  maxTriangles?: number;
}

export interface OrbitControlsLike {
  readonly object: ThreeObject;
  readonly target: Vector3;
  update(): unknown;
  addEventListener(type: 'start' | 'end', listener: () => void): void;
  removeEventListener(type: 'start' | 'end', listener: () => void): void;
}

export interface CameraControlsLike {
  readonly camera: ThreeObject;
  getPosition(out: never, receiveEndValue: boolean): Vector3;
  getTarget(out: never, receiveEndValue: boolean): Vector3;
  addEventListener(type: 'controlstart' | 'control' | 'controlend', listener: () => void): void;
  removeEventListener(type: 'controlstart' | 'control' | 'controlend', listener: () => void): void;
}
