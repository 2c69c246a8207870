/**
 * A tape is what came into a page from outside, in order. It is a row of **turns**, each a task that ran the game's code.
 * `FORMAT.md` describes its text.
 */

export const TAPE_VERSION = 1;

/** The game's clock is rounded to 5 µs, which is the finest that any browser gives. */
export const STEPS_PER_MS = 200;

export const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
/** A digit holds five bits of a number, lowest first. One of the upper half says that more follow. */
export const BASE = 32;

/** The number that starts a record. The first five start a turn, and the rest belong to the turn before them. */
export const TapeRecord = {
  tick: 0,
  event: 1,
  arrival: 2,
  script: 3,
  order: 4,
  request: 5,
  state: 6,
  date: 7,
  answer: 8,
  repeat: 9,
  /** This and all above it: a reading of the clock, with its change in the rest of the number. */
  now: 10,
} as const;

export const TickFlag = { hasCallbacks: 1, hasStep: 2, held: 4, wasHidden: 8, isUneven: 16 } as const;

/** How a value is written, in the lowest two bits of its first number. */
export const ValueForm = { whole: 0, single: 1, label: 2, text: 3 } as const;

export type Value = number | string | boolean | null;

/** The page as it was before its first script. */
export interface TapeHead {
  url: string;
  seed: number;
  /** In CSS pixels. */
  width: number;
  height: number;
  pixelRatio: number;
  hasTouch: boolean;
  userAgent: string;
  locale: string;
  timeZone: string;
  /** `Date.now()` less `performance.now()`. */
  epochMs: number;
  /** Only the keys of `localStorage` that the game has named. */
  storage: Record<string, string>;
}

/** How far a tick took the frames of an attached game. */
export interface Step {
  seconds: number;
  held: boolean;
  wasHidden: boolean;
}

/** Something that the game asked for, and that comes later. */
export interface Request {
  /** It counts the requests of the whole tape. */
  ticket: number;
  door: string;
  /** A timer's delay, or the name of a file. */
  detail: Value;
}

export type Cause =
  | { kind: 'tick'; hasCallbacks: boolean; step: Step | undefined }
  | { kind: 'event'; type: string; target: string; values: Value[] }
  | { kind: 'arrival'; ticket: number }
  /** Code that came through no door, as a script does when it has loaded. `sign` is the first thing that it did. */
  | { kind: 'script'; sign: string }
  /** A message from the hub. */
  | { kind: 'order'; text: string };

export interface Turn {
  cause: Cause;
  /** Its place on the tape, which seeds its random numbers. */
  index: number;
  /** The game's clock when it began, as far as the tape knows. For a tick, its timestamp. */
  ms: number;
  /** Each reading of `performance.now()`, and after it how many times it was given. */
  nows: number[];
  /** Those of `Date.now()`, likewise. */
  dates: number[];
  answers: boolean[];
  requests: Request[];
  /** What had changed in the page, such as its size, a gamepad, or how far it had loaded. */
  states: [name: string, values: Value[]][];
}

/** The properties of an input event that are kept. Those that change most come first, which keeps a mask short. */
export const EVENT_FIELDS = [
  ...['timeStamp', 'clientX', 'clientY', 'movementX', 'movementY', 'screenX', 'screenY', 'button', 'which', 'buttons'],
  ...['detail', 'pressure', 'pointerId', 'pointerType', 'isPrimary', 'width', 'height'],
  ...['key', 'code', 'keyCode', 'charCode', 'location', 'repeat', 'ctrlKey', 'shiftKey', 'altKey', 'metaKey'],
  ...['deltaX', 'deltaY', 'deltaZ', 'deltaMode', 'wheelDelta', 'wheelDeltaX', 'wheelDeltaY'],
];

const single = new Float32Array(1);
const bits = new Int32Array(single.buffer);

/** Near numbers have near bits, so the change of a fraction is short. */
export function bitsOf(value: Value | undefined): number {
  single[0] = typeof value === 'number' ? value : 0;
  return bits[0];
}

export function fromBits(value: number): number {
  bits[0] = value;
  return single[0];
}

/** What the change of a whole number is counted from. A mouse event repeats a pointer event's place, rounded down. */
export function wholeOf(value: Value | undefined): number {
  const whole = typeof value === 'number' ? Math.floor(value) : 0;
  return isWhole(whole) ? whole : 0;
}

export function isWhole(value: unknown): value is number {
  return Number.isInteger(value) && Math.abs(value as number) < 2 ** 48 && !Object.is(value, -0);
}
