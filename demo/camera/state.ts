import type { Vec } from '../math/vector';
import type { HintName } from '../world/hints';
import type { CameraName, Handover } from './names';
import type { Rig, Shot } from './rig';

/** What the camera's managers remember between frames. */

export interface Hints {
  candidates: HintName[];
  winner: HintName;
  /** Chosen in the viewer. It beats every priority. */
  forced?: HintName;
}

/**
 * A camera that fades in over all those before it. They keep running underneath, so a blend that is interrupted
 * by another carries on smoothly, in speed as well as in place.
 */
export interface Layer {
  camera: CameraName;
  seconds: number;
  duration: number;
}

/** The picture of a camera that has left the main view, giving way to that of the one that is there now. */
export interface Transition {
  kind: Exclude<Handover, 'blend' | 'cut'>;
  from: CameraName;
  seconds: number;
  duration: number;
}

export interface Cameras {
  /** The cameras in the main view, oldest first. More than one is a blend. */
  layers: Layer[];
  rigs: Partial<Record<CameraName, Rig>>;
  /** The result of the blend, which is a camera in its own right. */
  blended?: Rig;
  transition?: Transition;
  /** The main view began a new shot in this frame, by a cut or a transition. */
  cut: boolean;
  /** Which way the main view last faced. It is never NaN, since the controls depend on it. */
  yaw: number;
  /** Chosen in the viewer. */
  forced?: CameraName;
}

export const liveName = (cameras: Cameras): CameraName | undefined => cameras.layers.at(-1)?.camera;

/** There is none before the first frame. */
export function mainShot(cameras: Cameras): Shot | undefined {
  return cameras.blended ?? cameras.rigs[liveName(cameras) ?? 'follow'];
}

export interface ControlFrame {
  yaw: number;
  /** After a cut, the direction of the stick then. The frame stays put until the stick leaves it. */
  heldAt?: number;
}

/** What the fail-safes keep an eye on. */
export interface Watch {
  /** For how long all of the player has been out of sight. */
  hiddenSeconds: number;
  /** The main view in the frame before. */
  last?: { position: Vec; forward: Vec };
}

export interface Shake {
  startTime: number;
  meters: number;
}

/** Both numbers run from 0 (absent) to 1 (fully there). */
export interface Viewports {
  letterbox: number;
  inset: number;
}
