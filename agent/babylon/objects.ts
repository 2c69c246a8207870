import type { Vector3 } from '../api';
import type { BabylonNode } from './api';

/** What the adapter reads of Babylon.js, beyond what its public types ask for. */

export interface Observable<Args> {
  add(listener: (args: Args) => void): unknown;
  removeCallback(listener: (args: Args) => void): unknown;
}

export interface BabylonMatrix {
  readonly m: ArrayLike<number>;
}

export interface SceneNode extends BabylonNode {
  readonly parent: SceneNode | null;
  readonly uniqueId: number;
  getChildren(): SceneNode[];
  getScene(): Scene;
  getWorldMatrix(): BabylonMatrix;
  isEnabled(checkAncestors: boolean): boolean;
  isDisposed(): boolean;
}

export interface Material {
  readonly name: string;
  readonly wireframe: boolean;
  readonly backFaceCulling: boolean;
  readonly disableDepthWrite: boolean;
  readonly subMaterials?: readonly (Material | null)[];
  readonly diffuseColor?: { r: number; g: number; b: number };
  readonly albedoColor?: { r: number; g: number; b: number };
  readonly diffuseTexture?: { readonly name: string } | null;
  readonly albedoTexture?: { readonly name: string } | null;
  getClassName(): string;
  needAlphaBlending(): boolean;
  needAlphaTesting(): boolean;
}

export interface Mesh extends SceneNode {
  readonly isVisible: boolean;
  readonly visibility: number;
  readonly infiniteDistance: boolean;
  readonly checkCollisions: boolean;
  readonly layerMask: number;
  /** It is a coarser level of detail of another. */
  readonly isBlocked: boolean;
  readonly material: Material | null;
  readonly skeleton: unknown;
  readonly geometry: { readonly uniqueId: number } | null;
  readonly thinInstanceCount?: number;
  /** The public call for them makes an object of each matrix. */
  readonly _thinInstanceDataStorage?: { readonly matrixData: ArrayLike<number> | null };
  getTotalVertices(): number;
  getTotalIndices(): number;
  getIndices(): ArrayLike<number> | null;
  getVerticesData(kind: 'position' | 'normal'): ArrayLike<number> | null;
  getBoundingInfo(): { readonly boundingBox: { readonly minimum: Vector3; readonly maximum: Vector3 } };
}

export interface Camera extends SceneNode {
  readonly minZ: number;
  readonly maxZ: number;
  readonly layerMask: number;
  readonly position: Vector3;
  readonly viewport: Readonly<Record<'x' | 'y' | 'width' | 'height', number>>;
  readonly outputRenderTarget: unknown;
  getViewMatrix(): BabylonMatrix;
  getProjectionMatrix(): BabylonMatrix;
}

export interface Engine {
  readonly scenes: readonly Scene[];
  getRenderingCanvas(): HTMLCanvasElement | null;
}

export interface Scene {
  readonly rootNodes: readonly SceneNode[];
  readonly meshes: readonly unknown[];
  readonly useRightHandedSystem: boolean;
  readonly activeCamera: Camera | null;
  readonly isDisposed: boolean;
  readonly onBeforeCameraRenderObservable: Observable<Camera>;
  readonly onAfterCameraRenderObservable: Observable<Camera>;
  readonly onAfterRenderCameraObservable: Observable<Camera>;
  getEngine(): Engine;
  getFrameId(): number;
  getViewMatrix(): BabylonMatrix | undefined;
  getProjectionMatrix(): BabylonMatrix | undefined;
}
