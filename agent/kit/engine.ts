import type { OwnerKind } from '../../protocol/owners';
import type { CameraHandle, ConnectOptions, TunableOptions, Vector3 } from '../api';
import type { AdapterOptions } from './api';
import type { Box } from './box';
import type { Matrix } from './matrix';
import type { Undo } from './patch';
import type { View } from './view';

/** The questions that the kit asks of an engine, and what an engine tells the kit. It never looks inside their objects. */

export type SceneNode = object;
export type Mesh = object;
export type Camera = object;
export type Options = AdapterOptions<SceneNode>;

/** The tree of the game's objects. */
export interface Tree {
  roots(): readonly SceneNode[];
  childrenOf(node: SceneNode): readonly SceneNode[];
  /** Nothing for a root. A camera may be asked about too. */
  parentOf(node: SceneNode): SceneNode | undefined;
  isInScene(node: SceneNode): boolean;
  nameOf(node: SceneNode): string | undefined;
  matrixOf(node: SceneNode): Matrix;
  /** What is `apart`, such as a weapon that the camera carries, is no part of the level, and nor are its children. */
  standingOf(node: SceneNode): 'shown' | 'hidden' | 'apart';
  /** A node's own meshes, counted from 0. */
  meshAt(node: SceneNode, index: number): Mesh | undefined;
}

/** Some of a mesh's triangles, for some of its instances. A corner is a place in its list of indices. */
export interface Extent {
  firstCorner: number;
  corners: number;
  firstInstance: number;
  instances: number;
}

export interface Triangles {
  /** The side that is drawn. The front is the one to which (b − a) × (c − a) points, in the mesh's own numbers. */
  side: 'front' | 'back';
  /** The other side is drawn too, so the camera may be meant to be inside. */
  isTwoSided: boolean;
  vertexAt(corner: number): number;
  /** In the mesh's own space. The point may be used again by the next call. */
  positionOf(vertex: number): Vector3;
}

/** What a mesh can be called by, when nobody has named it. */
export interface Looks {
  material?: string;
  /** The address of its model or its texture. */
  file?: string;
  /** Such as `box`. */
  kind?: string;
  /** Each part from 0 to 1. */
  color?: { r: number; g: number; b: number };
}

export interface Meshes {
  /**
   * A `body` is bent by a skeleton or is a sprite. What is `undrawn` may also be a sky or an effect,
   * and a `hull` is not drawn but collides. A hull is sent, so that rays can be seen to hit it, and blocks nothing.
   */
  substanceOf(mesh: Mesh): 'solid' | 'see-through' | 'body' | 'hull' | 'undrawn';
  matrixOf(mesh: Mesh): Matrix;
  /** An entry is `undefined` where an instance is deleted or hidden. */
  extentsOf(mesh: Mesh): Iterable<Extent | undefined>;
  /** The matrices of its instances, in its own space, if it has any. */
  instancesOf(mesh: Mesh): ArrayLike<number> | undefined;
  /** A number that changes when its vertices do. */
  versionOf(mesh: Mesh): number;
  trianglesOf(mesh: Mesh): Triangles;
  /** Grows a box to hold it, in world space. */
  enclose(mesh: Mesh, box: Box): void;
  looksOf(mesh: Mesh): Looks;
}

/** What a camera's controller is doing in this frame, as far as the engine knows. Points are in world space. */
export interface Aim {
  lookAt: Vector3 | undefined;
  goal: Vector3 | undefined;
  followed: SceneNode | undefined;
  /** The controller says that the player is steering. */
  steered: boolean;
}

/** Some numbers of a node that say where it is, or how it is turned. */
export interface PosePart {
  owner: object;
  keys: readonly string[];
  kind: 'length' | 'radians' | 'quaternion';
}

export interface Engine {
  readonly space: ConnectOptions['space'];
  readonly tree: Tree;
  readonly meshes: Meshes;
  readonly canvas: HTMLCanvasElement | undefined;
  /** The camera that the game starts with, if that is known before it draws. */
  readonly firstCamera?: Camera;
  /** It has drawn before it was attached, which may have been its only frame so far. */
  readonly drewBefore?: boolean;
  /** Hooks into the engine, and gives the way back. */
  install(host: Host): Undo[];
  /** Takes the engine's own options of a later `attach`. */
  configure?(options: object): void;
  /** Called once for each camera, to offer its settings. */
  meet(camera: Camera): void;
  /** A camera that is gone gives up its name. */
  isGone?(camera: Camera): boolean;
  /** The kit has let go of a camera that it had met. */
  forget?(camera: Camera): void;
  look(camera: Camera, view: View): void;
  aim(camera: Camera, aim: Aim, view: View): void;
  /** Where a camera or one of its parents keeps its own pose. A replay traces the writes to it. */
  poseOf(node: SceneNode): PosePart[];
  /** Adds what only this engine has, such as a dead zone. */
  annotate?(camera: Camera, handle: CameraHandle): void;
  /** Called for each mesh that a walk of the scene meets. */
  sawMesh?(mesh: Mesh): void;
  /** The step that it gave the game for a frame that lasted so long, if it clamps or smooths that. Both are in seconds. */
  stepOf?(seconds: number): number;
  /** Called after each recorded frame. */
  endFrame?(): void;
  /** Called after each tick, whether the game drew or not. */
  tick?(): void;
  /** Draws the scene again with no update, if that can be done, to show an edit. */
  redraw?(): void;
}

/** A part of the screen, from 0 to 1, measured from the top left. */
export type Rect = readonly [x: number, y: number, width: number, height: number];

/** Where a ray met the level. `triangle` and `instance` tell the parts of a large mesh apart. */
export interface RayHit {
  distance: number;
  node: SceneNode;
  triangle?: number;
  instance?: number;
}

/** `near` and `far` are distances, whatever the length of `direction`. */
export interface Ray {
  name?: unknown;
  origin: Vector3;
  direction: Vector3;
  near: number;
  far: number;
}

/** Settings of a camera. Their paths begin with its name, and then `group`. */
export interface Offer {
  group?: string;
  owner: OwnerKind;
  settings: object;
  properties: Record<string, TunableOptions>;
}

export interface Host {
  /** Otherwise the game's casts are left unwatched. */
  readonly hearsRays: boolean;
  /** The camera of the main view. */
  readonly camera: Camera | undefined;
  readonly isPaused: boolean;
  /** Runs an adapter's own work. Nothing that goes wrong in it reaches the game. */
  guard(work: () => void): void;
  /** These two time the game's drawing. */
  beginDraw(): void;
  endDraw(): void;
  /** A camera has just drawn the scene: to a part of the screen, or into a picture that will become the screen. */
  drew(camera: Camera, where: Rect | 'off screen'): void;
  /** It gives the function that amends the ray, for a cast that is still under way. */
  cast(ray: Ray, hit: RayHit | undefined): ((ray: Ray, hit: RayHit | undefined) => void) | undefined;
  tune(camera: Camera, offer: Offer): void;
  /** The box that cameras should stay inside. */
  bounds(min: Vector3, max: Vector3): void;
}

/** How the kit starts an engine from the options of `attach`. */
export interface Adapter<Given extends object = never> {
  /** As in the import: `camscope/agent/three`. */
  readonly name: string;
  /** Why these options are not a game of this engine, if they are not. */
  objectionTo(options: Partial<Given>): string | undefined;
  /** What stands for the whole game, such as its renderer. */
  rootOf(options: Given): object;
  /** `isGuess` says that nobody chose this scene, so a larger one may be the real one. */
  create(options: Given, isGuess: boolean): Engine;
}
