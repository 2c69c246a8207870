import type { Sample } from './sample';

/** Seconds. A sum of steps falls short of a round duration by rounding. */
const ROUNDING = 1e-6;

/** Times how long a condition has held. */
export class Episode {
  /** When the current episode began. */
  start = 0;
  private seconds = 0;
  private lastHeld = -Infinity;
  private broken = true;

  /** A lapse of up to `forgiven` seconds does not end an episode, but is not counted in it. */
  constructor(private readonly forgiven = 0) {}

  /** Whether the condition holds now, and has for at least `seconds`. Missing frames count for nothing. */
  lasts(sample: Sample, holds: boolean, seconds: number): boolean {
    if (!holds) {
      this.broken ||= sample.time - this.lastHeld > this.forgiven;
      return false;
    }
    if (this.broken) {
      this.start = sample.time;
      this.seconds = 0;
    } else this.seconds += sample.dt;
    this.broken = false;
    this.lastHeld = sample.time;
    return this.seconds >= seconds - ROUNDING;
  }
}
