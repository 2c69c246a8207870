import type { TunedValue } from '../messages';
import type { Space } from '../space';

/** What passes between the program that replays a tape and the player that it puts into the page. None of it is public. */

/** The name of the page's function that takes `PlayerMessage`s. */
export const HOST_BINDING = 'camscopeReplayHost';

/** Where the Vite plugin says when the game's code last changed. */
export const SAVED_AT_PATH = '/@camscope/saved-at';

export interface ReplayJob {
  tape: string;
  name: string;
  space: Space;
  /** Game seconds. `values` hold from `from` on, and the replay ends after `to`. */
  from?: number;
  to?: number;
  values: Record<string, TunedValue>;
  /** Even frames at this rate, in place of the recorded ones. */
  hz?: number;
  /** Whether each write to the camera and its parents is traced. */
  traces: boolean;
}

/** A place in the code that the browser ran. Lines and columns count from 1. */
export interface CallSite {
  name: string;
  url: string;
  line: number;
  column: number;
  /** Where its function begins. */
  start: [line: number, column: number];
}

/** A way in that the tape does not cover, and that the game used. */
export interface OpenDoor {
  /** It follows "the game": `opened a WebSocket`. */
  did: string;
  /** Game seconds, of the first time. */
  time: number;
  /** What came through it in the recording is missing from the replay, for certain. */
  isCertain: boolean;
}

export type PlayerMessage =
  /** What the agent would send to a hub. A batch is in base 64. */
  | { text: string }
  | { batch: string }
  /** The calls that led to a write, innermost first. A traced write has the number of these as its name. */
  | { stack: CallSite[] }
  | { door: OpenDoor }
  /** The host answers once the page has this size. */
  | { size: [width: number, height: number] }
  | { time: number }
  | { end: true; error?: string };

/** The answer to some messages. */
export interface HostAnswer {
  /** The page is waiting for a script. */
  isLoading: boolean;
}
