import type { CameraPathData } from '../protocol/camera-path';
import type { Gizmo } from '../protocol/messages';

/** The agent's public types. Declare a thing once to get a handle, and call the handle in each frame. */

export interface Vector3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Quaternion extends Vector3 {
  readonly w: number;
}

type Axis = 'x' | 'y' | 'z' | '-x' | '-y' | '-z';

export interface ConnectOptions {
  /** A game that starts again under the same name inherits the edits and the viewer's attention. */
  name?: string;
  /** Defaults to `ws://127.0.0.1:7420/agent`. */
  url?: string;
  /** With `false`, `frame` runs the update, `loadTuning` still works, and nothing is recorded or sent. */
  enabled?: boolean;
  /** The game's axes and units. The defaults are those of three.js. */
  space?: {
    up?: Axis;
    handedness?: 'right' | 'left';
    /** The camera's own axis that it looks along. */
    forward?: Axis;
    /** The camera's own up axis, when it is not `up`. */
    cameraUp?: Axis;
    unitsPerMeter?: number;
    /** A 2D game, which the viewer shows from the front and in pixels. */
    flat?: boolean;
  };
  /** Game time is not tied to the wall clock, as in a test that runs faster than real time. */
  simulated?: boolean;
}

export interface CameraHandle {
  /** The real pose, without shake. A camera is in the frames in which this is called. */
  pose(position: Vector3, rotation?: Quaternion): void;
  /** A perspective lens. It holds until the next call. */
  lens(fovYDegrees: number, aspect?: number, near?: number, far?: number): void;
  /** An orthographic lens, `height` game units tall. It holds until the next call. */
  orthographic(height: number, aspect?: number, near?: number, far?: number): void;
  /** For a lens that is off centre in this frame: where its axis meets the screen, from -1 to 1, to the right and up. */
  lensShift(x: number, y: number): void;
  /** Where the camera wants to be, and how it wants to face. */
  desired(position: Vector3, rotation?: Quaternion): void;
  lookAt(point: Vector3): void;
  /** Changes which target the camera is about. It holds until the next call. */
  follow(target: string | undefined): void;
  /** Makes this the camera of the main view, until another is activated. */
  activate(): void;
  /** The next pose is a deliberate jump. */
  cut(): void;
  /** Whether the player is steering the camera. With no argument, it holds for this frame only. */
  aiming(steering?: boolean): void;
  /** The pose after one stage of the update. Call it after each stage, in order. */
  stage(name: string, position: Vector3, rotation?: Quaternion, fovYDegrees?: number): void;
  /** This frame's pose is `weight` of the way from one camera to another. */
  blend(from: string, to: string, weight: number): void;
  /** What shake adds for rendering, in the camera's own axes. */
  shake(offset: Vector3, rotation?: Quaternion): void;
  /** Where the camera is drawn in this frame, from 0 to 1, measured from the top left of the screen. */
  viewport(x: number, y: number, width: number, height: number): void;
  /** A rectangle on this camera's screen, such as a dead zone, measured like a viewport. */
  guide(name: string, x: number, y: number, width: number, height: number): void;
}

export interface TargetHandle {
  /** Its centre. */
  at(position: Vector3): void;
}

export interface ValueHandle {
  set(value: number | boolean | string | { readonly x: number; readonly y: number; readonly z?: number }): void;
}

export interface StateHandle {
  /** Holds until the next call, and may be called outside a frame. */
  set(state: string): void;
}

export interface RaysHandle {
  /** `hit` is how far along the ray was blocked, from 0 to 1. Leave it and `material` out when the ray is clear. */
  add(from: Vector3, to: Vector3, hit?: number, material?: string): void;
}

export interface ShapesHandle {
  sphere(center: Vector3, radius: number): void;
  /** `size` is the full size along each axis. */
  box(center: Vector3, size: Vector3, rotation?: Quaternion): void;
  capsule(from: Vector3, to: Vector3, radius: number): void;
  cylinder(from: Vector3, to: Vector3, radius: number): void;
  /** Drawn as a patch that reaches `radius` from the point. */
  plane(point: Vector3, normal: Vector3, radius: number): void;
  line(from: Vector3, to: Vector3): void;
  label(position: Vector3, text: string): void;
}

export interface ZoneHandle {
  begin(): void;
  end(): void;
}

export interface HintHandle {
  /** The hint competes in this frame. `priority` defaults to the one that it was declared with. */
  candidate(winning: boolean, priority?: number): void;
  /** Draws the hint's trigger volume in this frame. */
  readonly volume: ShapesHandle;
}

export interface InputHandle {
  /** x is right and y is forward, each from -1 to 1. */
  set(x: number, y: number): void;
}

export interface ControlFrameHandle {
  /** `forward` is the world direction in which pushing the stick forward moves the player at `position`. */
  set(position: Vector3, forward: Vector3): void;
}

export interface AidOptions {
  kind: 'attractor' | 'repulsor' | 'flow-field' | 'influence-map';
  /** They are copied. With none, the aid is gone. */
  points: readonly {
    position: Vector3;
    /** How far it reaches. */
    radius?: number;
    /** In a flow field: the flow here. */
    vector?: Vector3;
    /** In an influence map: where the camera should be while the target is at `position`. */
    camera?: Vector3;
  }[];
  /** The camera that it acts on, if not on any. */
  steers?: string;
  /** Of its force. */
  unit?: string;
}

export interface AidHandle {
  /** The force that it puts on a camera at `position` in this frame. */
  force(position: Vector3, force: Vector3): void;
  /** The weight of one of its points in this frame. They are counted from 0. */
  weight(point: number, weight: number): void;
  /** For an aid that moves: in this frame, its points are measured from here. */
  at(origin: Vector3): void;
}

export interface MeshOptions {
  /** x, y and z of each vertex. They are copied. */
  positions: ArrayLike<number>;
  /** Without them, each three vertices are a triangle. */
  indices?: ArrayLike<number>;
  material?: string;
  /** Both default to true. */
  blocksCamera?: boolean;
  blocksSight?: boolean;
}

export interface MeshHandle {
  /** Places a moving mesh. It holds until the next call, and may be called outside a frame. */
  at(position: Vector3, rotation?: Quaternion, scale?: Vector3): void;
  remove(): void;
}

export interface TunableOptions {
  min?: number;
  max?: number;
  /** The step of the slider and the arrow keys. Typed values are not rounded to it. */
  step?: number;
  unit?: string;
  /** Makes the property a choice among these. */
  choices?: readonly (string | number)[];
  /** Shows the property only while others of its group hold one of these values: `{ motion: ['spring'] }`. */
  when?: Readonly<Record<string, readonly (string | number | boolean)[]>>;
  /** Lets a vector be dragged in the view, as a point or as the place of a shape: `{ kind: 'sphere', radius: 'reach' }`. */
  gizmo?: Gizmo;
  /**
   * Makes the property a camera path, for the path editor. Pass `createCameraPath` of `camscope/curves`: a value for
   * which it throws is refused. An edit assigns a new object, and so must the game to change the path itself.
   */
  cameraPath?: (data: CameraPathData) => unknown;
  /** Called after an edit was applied, also while paused. */
  onChange?: () => void;
}

/** What "Save tuning" writes. */
export interface TuningFile {
  readonly version: number;
  readonly values: Readonly<Record<string, unknown>>;
}

export interface ReplayOptions<State, Input> {
  /** A copy of all that `step` changes. */
  save(): State;
  /** It may be given the same saved state many times, so it must copy from it and not change it. */
  restore(saved: State): void;
  /** One frame of the simulation, with its Camscope calls. It must not draw, play sound or read devices. */
  step(dt: number, input: Input): void;
  /** How far back a replay can start. Defaults to 60. */
  seconds?: number;
}

export interface ReplayHandle<Input> {
  /** Call it once in each frame, in place of the game's own step. It keeps a `structuredClone` of the input. */
  step(dt: number, input: Input): void;
}

/** The recorded camera at the viewer's cursor. */
export interface CursorPose {
  time: number;
  position: Vector3;
  rotation?: Quaternion;
  fov?: number;
}

export interface Scope {
  /** Whether the socket to the hub is open. */
  readonly connected: boolean;

  camera(name: string, options?: { target?: string }): CameraHandle;
  target(name: string, options?: { radius?: number }): TargetHandle;
  value(name: string, options?: { unit?: string }): ValueHandle;
  /** A state machine, shown as a lane on the timeline. */
  state(name: string): StateHandle;
  rays(name: string): RaysHandle;
  shapes(name: string, options?: { layer?: 'collision' | 'volume' | 'surface' | 'note' }): ShapesHandle;
  zone(name: string, options?: { budgetMs?: number }): ZoneHandle;
  hint(
    name: string,
    options?: { priority?: number; overrides?: Record<string, number | boolean | string> },
  ): HintHandle;
  input(name: string): InputHandle;
  controlFrame(name?: string): ControlFrameHandle;

  /** Level geometry. Another call with the same name replaces it. */
  mesh(name: string, options: MeshOptions): MeshHandle;
  /** The box that cameras should stay inside. */
  bounds(min: Vector3, max: Vector3): void;
  /** A line through points, such as a sampled camera path. Another call with the same name replaces it. */
  path(name: string, points: readonly Vector3[], options?: { closed?: boolean }): void;
  /** A navigation aid. Another call with the same name gives the same handle, and with options, replaces the aid. */
  aid(name: string, options?: AidOptions): AidHandle;

  /**
   * In this frame, the picture of the camera `from` is giving way to that of `to`. `progress` runs from 0 to 1. A wipe's
   * edge travels at `angleDegrees`: 0 is to the right, and 90 is down.
   */
  transition(
    kind: 'cross-fade' | 'wipe' | 'iris' | 'morph' | 'overlap',
    from: string,
    to: string,
    progress?: number,
    angleDegrees?: number,
  ): void;

  /** A row in the event log. Outside a frame, it goes with the next one. Name a fail-safe `fail-safe`. */
  event(name: string, text?: string): void;
  /** Drops a bookmark at the present time, for a tester's "that felt wrong" key. */
  mark(text?: string): void;

  /**
   * Lets the viewer edit properties of `settings`, under the paths `group/property`: the listed ones, or with no
   * list, every number, boolean and vector.
   */
  tune<T extends object>(group: string, settings: T, properties?: { [Key in keyof T]?: TunableOptions }): void;

  /** Applies a tuning file, or its text, to the tunables so far and to those that come later. */
  loadTuning(file: TuningFile | string): void;
  /** Lets the viewer simulate recent play again with other values. */
  replay<State, Input>(options: ReplayOptions<State, Input>): ReplayHandle<Input>;

  /** An action that the viewer offers. It runs between frames, also while paused. */
  command(name: string, run: () => void): void;
  /** The user picks a point in the debug view. */
  command(name: string, run: (point: Vector3) => void, options: { takes: 'point' }): void;
  /** While switched on, it gets the recorded camera at the cursor, and `null` when switched off. */
  command(name: string, run: (pose: CursorPose | null) => void, options: { takes: 'pose' }): void;
  command(name: string, run: (choice: string) => void, options: { choices: readonly string[] }): void;

  /** Call once a tick. It runs `update` unless paused, with dt scaled, and records it. */
  frame(deltaSeconds: number, update: (dt: number) => void): void;
  /** For a loop that cannot be wrapped: the dt to use, or `null` to skip this update. */
  beginFrame(deltaSeconds: number): number | null;
  endFrame(): void;

  /** The last 30 seconds, with the level and all declarations, as the bytes of a `.camscope` file. */
  flightRecording(): Uint8Array<ArrayBuffer>;
  /** Waits until the hub has all that was recorded. It gives `false` if there is no hub or time runs out. */
  flush(timeoutMs?: number): Promise<boolean>;
  /** Sends what is left and disconnects. Afterwards the scope acts as if it were disabled. */
  close(timeoutMs?: number): Promise<void>;
}
