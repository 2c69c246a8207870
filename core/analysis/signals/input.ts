import { type Frame, INPUT_VALUE, POINTER_VALUES, WHEEL_VALUE } from '../../../protocol/frame';

/** What the player's hand did in one frame of aiming, where an adapter recorded it. */
export interface Input {
  /** Pixels that the mouse or a finger moved to the right, and in all. */
  across: number;
  pixels: number;
  wheeled: boolean;
  /** The buttons that were held. Each set of them may do something else. */
  grip: string;
}

export const NO_INPUT: Input = { across: 0, pixels: 0, wheeled: false, grip: '' };

/** Degrees for each pixel of the mouse. Games turn by 0.05 to 0.5, and an orbit in a small window by more. */
const KEENEST_MOUSE = 2;
/** Pixels of motion from which it is known what a grip does: a few good sweeps of the hand. */
const ENOUGH_PIXELS = 200;
/** The correlation of turn with motion that shows steering. Smoothing takes it well below 1. */
const STEERS = 0.5;

const BUTTONS = /\w+ button[a-z ]*[a-z]|\w+ button/g;

export function readInput({ values }: Frame): Input {
  if (!values) return NO_INPUT;
  const words = values[INPUT_VALUE];
  const held = typeof words === 'string' ? words : '';
  const input = { across: 0, pixels: 0, wheeled: false, grip: held.match(BUTTONS)?.join() ?? '' };
  for (const name of POINTER_VALUES) {
    const move = values[name];
    if (!Array.isArray(move) || !Number.isFinite(move[0] + move[1])) continue;
    input.across += move[0];
    input.pixels += Math.hypot(move[0], move[1]);
  }
  const wheel = values[WHEEL_VALUE];
  input.wheeled = held.includes('wheel') || (Array.isArray(wheel) && wheel.some((pixels) => pixels !== 0));
  return input;
}

/** Learns how far the view turns for each pixel of the player's hand. */
export class PointerResponse {
  private readonly grips = new Map<string, { both: number; moved: number; turned: number; pixels: number }>();

  push({ across, grip }: Input, yaw: number): void {
    if (across === 0 || yaw === 0) return;
    // There are few buttons, but the words come from the game.
    if (!this.grips.has(grip) && this.grips.size < 16)
      this.grips.set(grip, { both: 0, moved: 0, turned: 0, pixels: 0 });
    const sums = this.grips.get(grip);
    if (!sums) return;
    sums.both += across * yaw;
    sums.moved += across * across;
    sums.turned += yaw * yaw;
    sums.pixels += Math.abs(across);
  }

  /** Degrees for each pixel, once this grip has been seen to steer. */
  gain(grip: string): number | undefined {
    const sums = this.grips.get(grip);
    if (!sums || sums.pixels < ENOUGH_PIXELS) return undefined;
    const steers = Math.abs(sums.both) > STEERS * Math.sqrt(sums.moved * sums.turned);
    return steers ? Math.sqrt(sums.turned / sums.moved) : undefined;
  }
}

/** The most degrees of turning that the player's hand accounts for in some frames. */
export function turnByHand(frames: readonly { input: Input }[], gain = KEENEST_MOUSE): number {
  return gain * frames.reduce((pixels, { input }) => pixels + input.pixels, 0);
}
