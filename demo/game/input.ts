export interface Stick {
  /** Right, from -1 to 1. */
  x: number;
  /** Forward or up, from -1 to 1. */
  y: number;
}

/** All that a player gives the game in one frame. */
export interface Input {
  move: Stick;
  look: Stick;
  jump: boolean;
  /** Swings the camera behind the player. */
  recenter: boolean;
  /** Held for the first-person view. */
  peer: boolean;
}

export const NO_INPUT: Input = {
  move: { x: 0, y: 0 },
  look: { x: 0, y: 0 },
  jump: false,
  recenter: false,
  peer: false,
};

export const tilt = (stick: Stick): number => Math.hypot(stick.x, stick.y);
