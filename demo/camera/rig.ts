import { type Rotation, rotationOf } from '../math/angles';
import { type Damped, resting } from '../math/damping';
import { type Vec, ZERO } from '../math/vector';
import { type Mover, moverAt } from './motion';

/** What the renderer needs of a camera. */
export interface Shot {
  position: Vec;
  /** The point that it faces. */
  focus: Vec;
  rotation: Rotation;
  /** Vertical, in degrees. */
  fov: number;
  /** In metres. A shot that has one is orthographic. */
  orthoHeight?: number;
}

/** A running camera: its shot, which each stage changes in turn, and what the stages remember between frames. */
export interface Rig extends Shot {
  /** This is its first frame, in which it goes straight to its goals. */
  fresh: boolean;
  seconds: number;
  /** The player is steering it. */
  aiming: boolean;
  goal: Vec;
  goalFocus: Vec;
  body: Mover;
  gaze: Mover;
  yaw: number;
  pitch: number;
  /** How far it has yet to turn to be behind the player. */
  recentering: number;
  distance: Damped;
  zoom: Damped;
  /** The share of the boom that the walls leave, and the share that the whiskers advise. */
  boom: Damped;
  advisedBoom: number;
  /** Its parameter on a curve. */
  along: number;
}

export const NEAR_METERS = 0.1;
export const FAR_METERS = 300;

export function newRig(yaw: number): Rig {
  return {
    position: ZERO,
    focus: ZERO,
    rotation: rotationOf(yaw, 0),
    fov: 55,
    fresh: true,
    seconds: 0,
    aiming: false,
    goal: ZERO,
    goalFocus: ZERO,
    body: moverAt(ZERO),
    gaze: moverAt(ZERO),
    yaw,
    pitch: 0,
    recentering: 0,
    distance: resting(0),
    zoom: resting(0),
    boom: resting(1),
    advisedBoom: 1,
    along: 0,
  };
}
