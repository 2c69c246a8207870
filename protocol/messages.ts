import type { CameraPathData } from './camera-path';
import type { Frame, Quat, Vec3 } from './frame';
import type { Space } from './space';

/** The JSON messages between a game and the hub. A camera log and a recording hold the same ones. */

export interface Hello {
  type: 'hello';
  protocol: number;
  name: string;
  space: Space;
  /** The same on a reconnect, and new on a restart. */
  run?: string;
  /**
   * What the game can do beyond sending data: `time` is pause, step and slow motion, `target` is taking the order of
   * that name, and `pictures` and `tape` are sending those.
   */
  capabilities?: string[];
  /**
   * An adapter cannot see the game's own `dt`. It gives the step that the `engine` gave the game, which need not add up
   * to `time`, or else the time between `frames`.
   */
  dtFrom?: 'engine' | 'frames';
  /** Game time is not tied to the wall clock. */
  simulated?: boolean;
  /** It was made by replaying a tape, so its steps are those of the machine that recorded that. */
  replayed?: boolean;
  /** The number of the oldest frame that the game still means to send. Those before it do not count as dropped. */
  firstFrame?: number;
}

interface Timed {
  /** Game seconds. The message holds for the frames after this. Absent on what was there from the start. */
  time?: number;
  /** On the wire only. It rises through a run, so that the hub can skip what is sent again after a reconnect. */
  serial?: number;
}

/** Triangles. A later mesh of the same name replaces this one; one with no positions removes it. */
export interface MeshMessage extends Timed {
  type: 'mesh';
  name: string;
  positions: number[];
  /** Without them, each three vertices are a triangle. */
  indices?: number[];
  material?: string;
  blocksCamera?: boolean;
  blocksSight?: boolean;
  /** A large mesh comes in parts, numbered from 0, each with its own vertices. */
  part?: number;
}

/** The box that a camera should stay inside. */
export interface BoundsMessage extends Timed {
  type: 'bounds';
  min: Vec3;
  max: Vec3;
}

export interface PathMessage extends Timed {
  type: 'path';
  name: string;
  points: Vec3[];
  closed?: boolean;
}

export interface AidPoint {
  position: Vec3;
  /** How far it reaches. */
  radius?: number;
  /** In a flow field: the flow here. */
  vector?: Vec3;
  /** In an influence map: where the camera should be while the target is at `position`. */
  camera?: Vec3;
}

/** A navigation aid, as the designer placed it. Frames say what it does. With no points, it is gone. */
export interface AidMessage extends Timed {
  type: 'aid';
  name: string;
  /** `attractor`, `repulsor`, `flow-field` or `influence-map`. Any other kind is drawn by what its points have. */
  kind: string;
  points: AidPoint[];
  /** The camera that it acts on. With none, it acts on any. */
  steers?: string;
  /** Of its force. */
  unit?: string;
}

export interface ValueMessage extends Timed {
  type: 'value';
  name: string;
  unit?: string;
}

export interface ZoneMessage extends Timed {
  type: 'zone';
  name: string;
  budgetMs?: number;
}

export interface HintMessage extends Timed {
  type: 'hint';
  name: string;
  /** What the hint changes when it wins. */
  overrides?: Record<string, number | boolean | string>;
}

/** A number, a switch, one of some choices, a vector, or a camera path. */
export type TunedValue = number | boolean | string | number[] | CameraPathData;

/**
 * Says that a vector is a place in the world, or the place of a shape, to be dragged in the view. The other fields
 * name the tunables of the same group that hold the rest of the shape.
 */
export type Gizmo =
  | { kind: 'point' }
  /** About its centre. `size` is from face to face, and `rotation` is a quaternion. */
  | { kind: 'box'; size: string; rotation?: string }
  | { kind: 'sphere'; radius: string }
  /** A vector that starts here, such as a flow. It is dragged by its tip. */
  | { kind: 'arrow'; vector: string }
  /** With no `normal` it is level. */
  | { kind: 'plane'; normal?: string }
  /** From the centre of its base. With no `axis` it is upright. */
  | { kind: 'cylinder'; radius: string; height?: string; axis?: string };

export interface TunableMessage extends Timed {
  type: 'tunable';
  path: string;
  value: TunedValue;
  /** Its value when the game registered it, if that was another. */
  initial?: TunedValue;
  /** On the wire only: what the game holds by now, if changes to `value` are still to be sent. */
  present?: TunedValue;
  min?: number;
  max?: number;
  step?: number;
  unit?: string;
  choices?: (string | number)[];
  /** It only has an effect while each of these other paths holds one of its listed values. */
  when?: Record<string, (string | number | boolean)[]>;
  gizmo?: Gizmo;
  /** The kind of object that holds it, such as `camera-controls`, for writing it as code. An unknown kind is a plain object. */
  owner?: string;
  /** The names of a vector's parts, if it is no array. */
  components?: string[];
}

/** The answer to the edit of the same `id`, or with no `id`, a change that the game made itself. */
export interface TunedMessage extends Timed {
  type: 'tuned';
  path: string;
  id?: number;
  /** What the game holds now. Absent when it has no such tunable. */
  value?: TunedValue;
  /** Why the edit was not applied. */
  refused?: string;
  /** With no `id`: a person made the change, in the game's own panel. */
  edited?: boolean;
}

export interface CommandMessage extends Timed {
  type: 'command';
  name: string;
  takes?: 'point' | 'pose' | 'choice';
  choices?: string[];
}

/** A bookmark. A later one with the same `id` changes or removes it. */
export interface MarkMessage {
  type: 'mark';
  time: number;
  id?: string;
  text?: string;
  removed?: boolean;
}

/** Something that the user should know about the data itself, such as a misused agent call. */
export interface WarningMessage extends Timed {
  type: 'warning';
  text: string;
}

/** Says that a part of the run is missing. It goes wherever the run goes, so that no check passes for lack of frames. */
export interface IncompleteMessage {
  type: 'incomplete';
  why: string;
  /** The game times of the frames on either side, where there are any. */
  start?: number;
  end?: number;
  /** The file that the run was read from ended before it should. */
  cutOff?: boolean;
}

/** A still of what the player saw. */
export interface PictureMessage extends Timed {
  type: 'picture';
  /** Of the frame that it shows. */
  time: number;
  /** In base 64. */
  jpeg: string;
}

/** A part of the text of the run's tape. Parts may overlap. */
export interface TapeMessage extends Timed {
  type: 'tape';
  /** On a part that starts the tape. */
  version?: number;
  /** How many characters come before it. */
  at: number;
  text: string;
  /** The tape reached its limit here, and the game played on. */
  full?: boolean;
}

/** Everything but frames that a log or a recording keeps. */
export type Note =
  | Hello
  | MeshMessage
  | BoundsMessage
  | PathMessage
  | AidMessage
  | ValueMessage
  | ZoneMessage
  | HintMessage
  | TunableMessage
  | TunedMessage
  | CommandMessage
  | MarkMessage
  | WarningMessage
  | PictureMessage
  | TapeMessage
  | IncompleteMessage;

export type LogMessage = Note | Frame;

export interface TimeControl {
  paused: boolean;
  /** 1 is full speed. */
  scale: number;
  /** How `scale` slows the game: by a smaller dt, or by fewer updates at the normal dt. */
  slow: 'dt' | 'updates';
}

export const RUNNING: TimeControl = { paused: false, scale: 1, slow: 'dt' };

/** What an attached game's camera is taken to be about. */
export interface TargetStatus {
  /** Absent while there is no target. */
  name?: string;
  by: 'guess' | 'game' | 'person';
  /** The name that a person has picked, which may not be in the scene yet. */
  picked?: string;
  /** Likely others. The name of any mesh can be picked too. */
  choices: string[];
}

export interface StatusMessage extends TimeControl {
  type: 'status';
  /** The game's tab is hidden, so it gets no animation frames. */
  hidden?: boolean;
  /** The game can replay this many of its last seconds. */
  replaySeconds?: number;
  target?: TargetStatus;
}

/** The answer to the `run` or `replay` of the same `id`. */
export interface RanMessage {
  type: 'ran';
  id: number;
  error?: string;
  /** The replay has further slices. */
  more?: boolean;
}

/** A frame that was simulated again, and is no part of the run. On the wire, the frame's fields stand beside `type`. */
export interface ReplayedMessage {
  type: 'replayed';
  frame: Frame;
}

export type GameMessage = LogMessage | StatusMessage | RanMessage | ReplayedMessage | { type: 'sync'; id: number };

export interface PoseArgument {
  time: number;
  position: Vec3;
  rotation?: Quat;
  fov?: number;
}

/** `null` tells a command that takes a pose that the cursor has let go. */
export type CommandArgument = Vec3 | PoseArgument | string | null;

/** Frames to simulate again, in game seconds with both ends included. */
export interface ReplayRange {
  from: number;
  to: number;
  /** By path, in place of what was recorded. */
  values?: Record<string, TunedValue>;
  /** Even steps at this rate, in place of the recorded ones. */
  hz?: number;
}

/** What a viewer can ask of a game. */
export type Order =
  | ({ type: 'control' } & Partial<TimeControl>)
  /** The last viewer has gone: run at full speed, and take back any camera that its cursor drove. */
  | { type: 'release' }
  | { type: 'step'; count: number }
  /** `null` is no target. With no `name`, the game chooses again. */
  | { type: 'target'; name?: string | null }
  /** With `filed` it is no person's edit, but what the tuning file says. A file that the game loads later replaces it. */
  | { type: 'edit'; id: number; path: string; value: TunedValue; filed?: boolean }
  /** Starts a replay, or with no `range`, goes on with it. Its frames come apart from the run's, before the answer. */
  | { type: 'replay'; id: number; range?: ReplayRange }
  | { type: 'run'; id: number; name: string; argument?: CommandArgument };

export type HubMessage =
  Order | { type: 'welcome'; protocol: number } | { type: 'synced'; id: number } | { type: 'refused'; reason: string };

/** For the author of a client: one of its messages was left out, and the connection goes on. */
export interface SkippedMessage {
  type: 'skipped';
  reason: string;
}
