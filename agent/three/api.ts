import type { Vector3 } from '../api';
import type { AdapterOptions } from '../kit/api';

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

export interface AttachOptions extends AdapterOptions<ThreeObject> {
  /** A `WebGLRenderer` or a `WebGPURenderer`. */
  renderer: { render(scene: never, camera: never): unknown };
  scene: ThreeObject;
  /** The camera that the game starts with. Later ones are found when they draw. */
  camera: ThreeCamera;
  /** The script tag finds these by itself. Without it, their settings are tuned only if they are given. */
  controls?: OrbitControlsLike | CameraControlsLike;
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
