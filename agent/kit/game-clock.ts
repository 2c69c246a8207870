import type { Clock } from '../clock';
import type { TimeSource } from './timekeeper';

/** More reads than this in one run of code are a wait for the clock, which must end even in a pause. */
const BUSY_READS = 16;
/** Milliseconds. When the two real clocks part by more, the machine has slept or its date was set. */
const DATE_SLIP_MS = 100;

/**
 * The time that the game sees through `performance.now`, `Date.now` and `new Date()`: real time less what pauses
 * and slow motion have taken. It never goes back.
 */
export class GameClock implements TimeSource {
  /** Whether the game is inside an update, where its clock runs even if that update is a step. */
  updating = false;
  reads = 0;
  private lostMs = 0;
  private rate = 1;
  private tickMs = 0;
  private latestMs: number;
  private epochMs: number;
  private heldReads = 0;
  private heldReadMs = 0;

  /** Timestamps of animation frames are on the `real` clock too. */
  constructor(
    private readonly clock: Clock,
    private readonly real: TimeSource,
  ) {
    this.latestMs = real.now();
    this.epochMs = real.dateNow() - real.now();
  }

  /** Of the `passed` seconds up to the tick at `tickMs`, the game gets `given`. Returns the tick's time for the game. */
  advance(tickMs: number, passed: number, given: number): number {
    const { paused, slow, scale } = this.clock.control;
    this.lostMs += (passed - given) * 1000;
    this.tickMs = tickMs;
    this.rate = !paused && slow === 'dt' ? scale : 1;
    // A timer may have read a later time, in a hidden tab for one. The clock goes on from there.
    if (given > 0) this.lostMs -= Math.max(0, this.latestMs - this.running());
    this.latestMs = Math.max(this.latestMs, tickMs - this.lostMs);
    return tickMs - this.lostMs;
  }

  dateNow(): number {
    const present = this.real.dateNow() - this.real.now();
    if (Math.abs(present - this.epochMs) > DATE_SLIP_MS) this.epochMs = present;
    return Math.floor(this.epochMs + this.now());
  }

  private running(): number {
    const sourceMs = this.real.now();
    return sourceMs - this.lostMs - (sourceMs - this.tickMs) * (1 - this.rate);
  }

  now(): number {
    const { paused, slow, scale } = this.clock.control;
    this.reads++;
    if (!this.updating && (paused || (slow === 'updates' && scale < 1))) this.creepIfBusy();
    else this.latestMs = Math.max(this.latestMs, this.running());
    return this.latestMs;
  }

  private creepIfBusy(): void {
    if (this.heldReads++ === 0) {
      queueMicrotask(() => {
        this.heldReads = 0;
      });
    }
    const sourceMs = this.real.now();
    if (this.heldReads > BUSY_READS) this.latestMs += sourceMs - this.heldReadMs;
    this.heldReadMs = sourceMs;
  }
}
