import type { ConnectOptions } from '../api';

/** The options that the adapters of all engines share. */

/** What an object and its children stop. What is left out is inherited, or else judged from the material. */
export interface Blocking {
  blocksCamera?: boolean;
  blocksSight?: boolean;
}

export interface AdapterOptions<GameObject> extends ConnectOptions {
  /** What the camera is about, or a function that returns it once it is there. With none, it is guessed. */
  target?: GameObject | (() => GameObject | null | undefined) | null;
  /** Says what an object blocks, or with `false`, leaves it out of the level. It is called often: keep it quick. */
  classify?(object: GameObject): Blocking | false | undefined;
  /** How much of the level is sent, nearest first. The default is 500,000, and 0 sends none. */
  maxTriangles?: number;
  /** With `false`, no stills of the game's picture are recorded. */
  pictures?: boolean;
}
