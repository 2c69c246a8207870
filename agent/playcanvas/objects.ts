import type { Quaternion, Vector3 } from '../api';
import type { PlayCanvasNode } from './api';

/** What the adapter reads of PlayCanvas, beyond what its public types ask for. */

interface Matrix {
  readonly data: ArrayLike<number>;
}

export interface Entity extends PlayCanvasNode {
  readonly parent: Entity | null;
  readonly children: readonly Entity[];
  /** Its components. It has them by name too, but a game's own class may keep something else under `camera` or `model`. */
  readonly c?: Components;
  getWorldTransform(): Matrix;
}

interface Components {
  readonly camera?: CameraComponent;
  readonly render?: Drawing;
  readonly model?: Drawing;
  readonly screen?: unknown;
  readonly script?: { readonly scripts: readonly object[] };
}

interface Drawing {
  readonly enabled: boolean;
  /** Such as `box`, or else `asset`. */
  readonly type: string;
  readonly layers: readonly number[];
  readonly meshInstances: readonly MeshInstance[] | null;
}

export interface CameraComponent {
  readonly entity: Entity;
  readonly nearClip: number;
  readonly farClip: number;
  readonly layers: readonly number[];
  /** x, y, width and height, from the bottom left. */
  readonly rect: Quaternion;
  readonly renderTarget: unknown;
  readonly projectionMatrix: Matrix;
}

export interface MeshInstance {
  readonly node: Entity;
  readonly visible: boolean;
  readonly skinInstance: unknown;
  readonly instancingData: unknown;
  readonly aabb: { readonly center: Vector3; readonly halfExtents: Vector3 };
  readonly mesh: {
    readonly id: number;
    readonly primitive: readonly {
      type: number;
      base: number;
      count: number;
      indexed?: boolean;
      baseVertex?: number;
    }[];
    getPositions(out: number[]): number;
    getIndices(out: number[]): number;
  } | null;
  readonly material: {
    readonly name: string;
    readonly cull: number;
    readonly transparent: boolean;
    readonly alphaTest: number;
    readonly depthTest: boolean;
    readonly depthWrite: boolean;
    readonly shaderDesc?: unknown;
    readonly diffuse?: { r: number; g: number; b: number };
    readonly diffuseMap?: { readonly name: string } | null;
  } | null;
}

export interface App {
  readonly root: Entity;
  readonly frame: number;
  /** Seconds. */
  readonly maxDeltaTime: number;
  readonly graphicsDevice: { readonly canvas: HTMLCanvasElement };
  readonly systems: { readonly camera?: { readonly cameras: readonly CameraComponent[] }; readonly rigidbody?: object };
  on(event: string, listener: () => void): unknown;
  off(event: string, listener: () => void): unknown;
  render(): void;
}

/** The ids that PlayCanvas gives its own layers. */
export const WORLD_LAYER = 0;
export const SKYBOX_LAYER = 2;
export const UI_LAYER = 4;
