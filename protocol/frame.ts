/** One frame of a game, as the camera log spells it. Positions are in the game's own space and units. */

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];
/** A part of the screen, from 0 to 1, measured from the top left. */
export type Rect = [x: number, y: number, width: number, height: number];

export interface CameraSample {
  name: string;
  position: Vec3;
  rotation?: Quat;
  /** Vertical, in degrees. */
  fov?: number;
  orthoHeight?: number;
  aspect?: number;
  near?: number;
  far?: number;
  target?: string;
  desiredPosition?: Vec3;
  desiredRotation?: Quat;
  lookAt?: Vec3;
  /** This camera draws the main view. When no camera says so, the first that does not say `false` does. */
  active?: boolean;
  /** A deliberate jump: this pose does not continue the one before. */
  cut?: boolean;
  /** The player is steering the camera. */
  aiming?: boolean;
  /** Shake, in the camera's own axes, added for rendering only. `position` and `rotation` do not include it. */
  shakePosition?: Vec3;
  shakeRotation?: Quat;
  blendFrom?: string;
  blendTo?: string;
  /** 0 is all `blendFrom`, 1 is all `blendTo`. */
  blendWeight?: number;
  /** Where the camera is drawn. A camera that has one is on screen even when it is not the active one. */
  viewport?: Rect;
  /** Where the lens's axis meets the screen, if not in its middle: from -1 to 1, to the right and up. */
  lensShift?: [x: number, y: number];
}

/** A camera's pose after one stage of its update. A frame lists stages in the order in which they ran. */
export interface StageSample {
  camera: string;
  name: string;
  position: Vec3;
  rotation?: Quat;
  fov?: number;
}

export interface TargetSample {
  name: string;
  /** Its centre. */
  position: Vec3;
  radius?: number;
}

export interface RaySample {
  name: string;
  from: Vec3;
  to: Vec3;
  /** How far along it was blocked, from 0 to 1. Absent when clear. */
  hit?: number;
  material?: string;
}

export interface ShapeSample {
  name: string;
  /** `sphere`, `box`, `capsule`, `cylinder`, `plane`, `line` or `label`. Other kinds are kept and not drawn. */
  kind: string;
  /** The centre, or the first end when there is a `to`. */
  position: Vec3;
  radius?: number;
  /** A box's full size along each of its axes. */
  size?: Vec3;
  rotation?: Quat;
  /** The other end of a capsule, cylinder or line. */
  to?: Vec3;
  /** In place of `to`: the distance between the ends, along the shape's up axis. */
  height?: number;
  normal?: Vec3;
  text?: string;
  /** `collision` (the default), `volume`, `surface` or `note`. */
  layer?: string;
}

export interface HintSample {
  name: string;
  priority?: number;
  /** True on the winner. */
  active?: boolean;
}

export interface ZoneSample {
  name: string;
  /** Milliseconds from the frame's start. */
  start?: number;
  /** Milliseconds. */
  duration?: number;
  depth?: number;
  /** How many rays were reported while it was open, those of the zones inside it too. */
  rays?: number;
}

export interface EventSample {
  /** The kind of event. `fail-safe` reports that one of the camera's fail-safes fired. */
  name: string;
  text?: string;
}

/** A stick: x is right and y is forward, each from -1 to 1. */
export interface InputSample {
  name: string;
  x?: number;
  y?: number;
}

/** The world direction in which pushing the stick forward moves the player. */
export interface ControlFrameSample {
  name: string;
  position: Vec3;
  forward: Vec3;
}

/** Where a moving mesh is. Its vertices are scaled, then rotated, then moved. */
export interface TransformSample {
  name: string;
  position: Vec3;
  rotation?: Quat;
  scale?: Vec3;
}

/** A rectangle on a camera's screen, such as a dead zone. */
export interface GuideSample {
  camera: string;
  name: string;
  rect: Rect;
}

/** What one function of the game did to a camera, or to one of its parents, since the frame before. */
export interface WriteSample {
  camera: string;
  /** The function's. */
  name: string;
  /** In the game's units, and in degrees. */
  moved?: number;
  turned?: number;
  /** The parent that it wrote to, if not to the camera itself. */
  parent?: string;
  file?: string;
  line?: number;
}

/** What a navigation aid does in one frame. An aid may have several rows. */
export interface AidSample {
  name: string;
  /** Where its `force` acts. */
  position?: Vec3;
  force?: Vec3;
  /** Which of its points, counted from 0, has this `weight`. */
  point?: number;
  weight?: number;
  /** For an aid that moves: its points are measured from here. */
  origin?: Vec3;
}

/** One camera's picture is giving way to another's. Both of them draw. */
export interface TransitionSample {
  /** `cross-fade`, `wipe`, `iris` or `morph`. Any other kind is drawn as a cross fade. */
  kind: string;
  /** If this is `to` itself, or is not in the frame, what goes out is a still of its last picture. */
  from: string;
  to: string;
  /** 0 is all `from`, 1 is all `to`. Without it, nothing is known of how their pictures are mixed. */
  progress?: number;
  /** The way that a wipe's edge travels, in degrees: 0 is to the right, and 90 is down. */
  angle?: number;
}

/** The kind of transition that an adapter reports when it only sees that a second camera has begun to draw the scene. */
export const OVERLAP = 'overlap';

/** The value in which an adapter says, in words, what the player is doing. */
export const INPUT_VALUE = 'player input';
/** The values in which it says how far the mouse and a finger moved in the frame, in pixels. */
export const POINTER_VALUES = ['input/mouse', 'input/touch'];
export const WHEEL_VALUE = 'input/wheel';

export type Value = number | boolean | string | number[];

export interface Frame {
  type: 'frame';
  /** Game seconds at the end of this frame's step. */
  time: number;
  /** The game's own count of frames. */
  frame?: number;
  dt?: number;
  wallDt?: number;
  timeScale?: number;
  /** The debugger withheld updates just before this frame: it follows a pause, or is a step. */
  held?: boolean;
  /** How many frames are missing just before this one. */
  dropped?: number;
  /** Milliseconds that the frame's update took. */
  duration?: number;
  /** Milliseconds that the agent took to close the frame before, and to send batches since then. */
  agentDuration?: number;
  /** The size of the frame on the wire. */
  agentBytes?: number;
  /** The game's clock started again, and showed this time. A new stretch of the run begins, and `time` goes on rising. */
  clockRestart?: number;
  cameras?: CameraSample[];
  stages?: StageSample[];
  targets?: TargetSample[];
  /** Names come from the game, so read it with `Object.entries` or `Object.hasOwn`. */
  values?: Record<string, Value>;
  rays?: RaySample[];
  shapes?: ShapeSample[];
  hints?: HintSample[];
  zones?: ZoneSample[];
  events?: EventSample[];
  inputs?: InputSample[];
  controlFrames?: ControlFrameSample[];
  transforms?: TransformSample[];
  guides?: GuideSample[];
  writes?: WriteSample[];
  aids?: AidSample[];
  transitions?: TransitionSample[];
}

/** Whether nothing in this frame continues the one before: frames are missing, or a new stretch of the run begins. */
export function followsBreak(frame: Frame): boolean {
  return Boolean(frame.dropped) || frame.clockRestart !== undefined;
}

export function activeCamera(frame: Frame): CameraSample | undefined {
  return frame.cameras?.find((camera) => camera.active) ?? frame.cameras?.find((camera) => camera.active !== false);
}

export function cameraNamed(frame: Frame | undefined, name: string | undefined): CameraSample | undefined {
  return frame?.cameras?.find((camera) => camera.name === name);
}

/** The transition in which a camera comes in or goes out. */
export function transitionOf(frame: Frame, camera: string): TransitionSample | undefined {
  return frame.transitions?.find(({ from, to }) => from === camera || to === camera);
}

/** Whether the player is known to see a camera's picture. `active` is the frame's active camera. */
export function isOnScreen(frame: Frame, camera: CameraSample, active = activeCamera(frame)): boolean {
  return camera === active || camera.viewport !== undefined || transitionOf(frame, camera.name)?.progress !== undefined;
}

/** What a camera looks at: the target that it names, or else the frame's only one. */
export function targetOf(frame: Frame, camera: CameraSample): TargetSample | undefined {
  if (camera.target !== undefined) return frame.targets?.find((target) => target.name === camera.target);
  return frame.targets?.length === 1 ? frame.targets[0] : undefined;
}
