import type { Sample } from '../../signals/sample';

/** Frames in a row within this part of each other are a steady frame rate. */
const STEADY = { spread: 0.12, frames: 10 };
/** Frames whose lengths differ by this part are unlike. */
const UNLIKE = 0.05;
/** Seconds of rest after which a run is reported afresh. It still goes on, so that moves at two frame rates are compared. */
const REST = 1;

/** Frames in which some quantity was the same, however long they were. */
export class ConstantRun {
  start: number;
  end: number;
  frames = 0;
  /** The frames' time together. */
  seconds = 0;
  least: number;
  most: number;
  shortestDt = Infinity;
  longestDt = 0;
  /** The least and greatest length of frame that held steady. */
  shortestSteadyDt = Infinity;
  longestSteadyDt = 0;
  /** It stood still for one frame in their midst. */
  hasStalled = false;
  private unlikeFirst = 0;
  private dtError = 0;
  private readonly firstDt: number;
  private steady = { dt: 0, frames: 0 };
  /** The lengths of tick with which a clock of fixed ticks could have made one in each of these frames. */
  private tick = { least: 0, most: Infinity };

  constructor(value: number, first: Sample) {
    const { time, dt } = first;
    this.start = this.end = time - dt;
    this.least = this.most = value;
    this.firstDt = dt;
    this.add(value, first);
  }

  /** How much longer the longest frame surely was than the shortest, as a part. */
  get unevenness(): number {
    return (this.longestDt - 2 * this.dtError) / this.shortestDt - 1;
  }

  /** How many frames were of the rarer length. */
  get oddFrames(): number {
    return Math.min(this.unlikeFirst, this.frames - this.unlikeFirst);
  }

  /** Whether the frames strayed so far from a steady beat that a fixed-step clock would have skipped or doubled a tick. */
  get outlastsTicks(): boolean {
    return this.tick.least > this.tick.most;
  }

  admits(value: number, ratio: number): boolean {
    return Math.max(this.most, value) <= ratio * Math.min(this.least, value);
  }

  add(value: number, { time, dt, dtError }: Sample): void {
    if (time - this.end > REST) this.start = time - dt;
    this.end = time;
    this.frames++;
    this.seconds += dt;
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
    this.shortestDt = Math.min(this.shortestDt, dt);
    this.longestDt = Math.max(this.longestDt, dt);
    this.dtError = Math.max(this.dtError, dtError);
    if (Math.abs(dt / this.firstDt - 1) > UNLIKE) this.unlikeFirst++;
    const { tick, steady, seconds, frames } = this;
    tick.least = Math.max(tick.least, (seconds - dtError) / (frames + 1));
    tick.most = Math.min(tick.most, (seconds + dtError) / (frames - 1));
    if (Math.abs(dt - steady.dt) > STEADY.spread * dt + dtError) this.steady = { dt, frames: 1 };
    else if (++steady.frames >= STEADY.frames) {
      this.shortestSteadyDt = Math.min(this.shortestSteadyDt, steady.dt);
      this.longestSteadyDt = Math.max(this.longestSteadyDt, steady.dt);
    }
  }
}
