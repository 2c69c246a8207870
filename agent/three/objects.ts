import type { Quaternion, Vector3 } from '../api';
import type { Point } from '../kit/matrix';
import type { ThreeCamera, ThreeObject } from './api';

/** What the adapter reads of three.js, beyond what its public types ask for. */

export interface ThreeVector extends Point {
  clone(): ThreeVector;
  applyQuaternion(rotation: Quaternion): ThreeVector;
}

export interface SceneObject extends ThreeObject {
  readonly parent: SceneObject | null;
  readonly children: readonly SceneObject[];
  readonly position: ThreeVector;
  readonly quaternion: Quaternion;
  readonly up: Vector3;
  readonly layers?: { readonly mask: number };
  readonly isMesh?: boolean;
  /** Of a `LOD`, finest first. */
  readonly levels?: readonly { readonly object: SceneObject }[];
  updateWorldMatrix?(parents: boolean, children: boolean): void;
  updateMatrixWorld(): void;
}

export interface Camera extends SceneObject, Pick<ThreeCamera, 'projectionMatrix'> {
  /** Of an `ArrayCamera`. Each has a `viewport`, in pixels of the canvas. */
  readonly cameras?: readonly Camera[];
  readonly viewport?: Quaternion;
  near?: number;
  far?: number;
  updateProjectionMatrix?(): void;
}

export interface Attribute {
  readonly count: number;
  readonly version?: number;
  /** An interleaved attribute keeps its version here. */
  readonly data?: { readonly version: number };
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

export type Face = Readonly<Record<'a' | 'b' | 'c', number> & { d?: number }>;

export interface Geometry {
  readonly id: number;
  readonly type?: string;
  readonly index?: Attribute | null;
  readonly attributes?: { readonly position?: Attribute };
  readonly drawRange?: { readonly start: number; readonly count: number };
  /** In place of those three, in the `Geometry` that three had until r125. */
  readonly vertices?: readonly Vector3[];
  readonly faces?: readonly Face[];
  /** Until r60, when a face could have four corners. */
  readonly faceUvs?: unknown;
  /** Until r53, those of a `MeshFaceMaterial`. */
  readonly materials?: readonly Material[];
  readonly isInstancedBufferGeometry?: boolean;
}

export interface Material {
  readonly name: string;
  readonly visible: boolean;
  readonly side: number;
  readonly transparent: boolean;
  readonly opacity: number;
  readonly alphaTest: number;
  readonly depthTest: boolean;
  readonly depthWrite: boolean;
  /** Of a `MeshFaceMaterial` or `MultiMaterial`, which stood for an array until r85. */
  readonly materials?: readonly Material[];
  readonly wireframe?: boolean;
  readonly transmission?: number;
  readonly isShaderMaterial?: boolean;
  readonly color?: { r: number; g: number; b: number };
  readonly map?: { readonly name: string; readonly image?: { readonly src?: string } } | null;
}

export const BACK_SIDE = 1;
export const DOUBLE_SIDE = 2;

export interface Mesh extends SceneObject {
  readonly geometry: Geometry;
  readonly material: Material | readonly Material[];
  readonly isSkinnedMesh?: boolean;
  getVertexPosition?(index: number, out: never): Point;
  /** Of an `InstancedMesh`. */
  readonly count?: number;
  readonly instanceMatrix?: { readonly array: ArrayLike<number>; readonly version: number };
  /** Of a `BatchedMesh`. Its public calls throw on a deleted instance, and none lists the live ones. */
  readonly _instanceInfo?: readonly { active: boolean; visible: boolean; geometryIndex: number }[];
  readonly _matricesTexture?: { readonly image: { readonly data: ArrayLike<number> } };
  getGeometryRangeAt?(id: number): { start: number; count: number } | null;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Renderer {
  /** Until r102, it was given its target. */
  render(scene: SceneObject, camera: Camera, target?: Size): unknown;
  readonly domElement?: HTMLCanvasElement;
  readonly isWebGPURenderer?: boolean;
  readonly xr?: { readonly isPresenting: boolean };
  readonly autoClear?: boolean;
  readonly info?: { readonly render: { readonly calls: number } };
  getRenderTarget?(): Size | null;
  getViewport?(out: never): Quaternion;
  getPixelRatio?(): number;
}
