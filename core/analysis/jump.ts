import type { Vec3 } from '../../protocol/frame';
import { add, distance, dot, length, scale } from '../math/vector';
import { type Sample, ZERO } from './signals/sample';

/** How far a quantity moved in one sample. */
export type StepOf = (sample: Sample, before: Sample) => Vec3;

export interface Jump {
  /** The samples just before it and at its end. */
  from: Sample;
  to: Sample;
  /** The motion beyond what the frames on either side account for. */
  excess: Vec3;
  size: number;
  /** It came straight back. */
  returned: boolean;
}

/** Seconds. Samples farther apart than this can hide a whole eased move. */
export const SPARSE = 0.26;
/** Seconds. A move that is over within one frame at 30 Hz is a jump at any frame rate. */
export const INSTANT = 0.035;
/** How many times the change in the motion around it a jump must be. An ease keeps more than a quarter of its speed. */
const STANDS_OUT = 3;
/** Seconds between the reports of an ordinary mouse. */
const MOUSE_REPORT = 0.008;

/**
 * The part of a velocity that does not lie between its neighbours. Starting, stopping and turning a corner all leave
 * none, since each passes from one velocity to the other.
 */
export function beyond(before: Vec3, value: Vec3, after: Vec3): Vec3 {
  const ax = after[0] - before[0];
  const ay = after[1] - before[1];
  const az = after[2] - before[2];
  const x = value[0] - before[0];
  const y = value[1] - before[1];
  const z = value[2] - before[2];
  const along = Math.min(1, Math.max(0, (x * ax + y * ay + z * az) / (ax * ax + ay * ay + az * az) || 0));
  return [x - along * ax, y - along * ay, z - along * az];
}

/**
 * The part of a step by which correct smoothing may be off among frames of these lengths. It feels about a third of a
 * change in dt, since it only knows where its goal is now.
 */
export function feltShare(dts: readonly number[]): number {
  return 0.3 * Math.min(1, Math.max(...dts) / Math.min(...dts) - 1);
}

/** Finds jumps in one quantity, one frame after they end: it takes that frame to tell a jump from a start. */
export class JumpFinder {
  /** For the latest samples of the shot, latest last. */
  private velocities: Vec3[] = [];

  /**
   * `acceleration` is the most that honest motion has, in the quantity's units a second squared. A quantity that is
   * `steered` may come from a mouse, whose reports fall unevenly into frames.
   */
  constructor(
    private readonly stepOf: StepOf,
    private readonly acceleration: number,
    private readonly steered = false,
  ) {}

  push(shot: readonly Sample[], least: number): Jump | undefined {
    const last = shot.length - 1;
    const sample = shot[last];
    if (sample.dt === 0) {
      this.velocities = [];
      return undefined;
    }
    const { velocities } = this;
    if (velocities.push(scale(this.stepOf(sample, shot[last - 1]), 1 / sample.dt)) > 10) velocities.shift();
    const end = velocities.length - 1;
    // Nearly every frame leaves here: a jump ends with a sharp change of velocity.
    if (end < 2 || distance(velocities[end], velocities[end - 1]) * shot[last - 1].dt < least / 8) return undefined;
    for (let width = 1; width < end && width <= 5; width++) {
      const jump = this.jumpOf(shot, width, least);
      if (jump) return jump;
    }
    return undefined;
  }

  /** The jump made by the `width` samples before the latest, if they make one. */
  private jumpOf(shot: readonly Sample[], width: number, least: number): Jump | undefined {
    const { velocities } = this;
    const first = velocities.length - 1 - width;
    const samples = shot.slice(-1 - width, -1);
    const [before, after] = [velocities[first - 1], velocities[first + width]];
    const parts = samples.map(({ dt }, i) => scale(beyond(before, velocities[first + i], after), dt));
    const seconds = samples.reduce((total, { dt }) => total + dt, 0);
    const net = parts.reduce(add, ZERO);
    const returned = width === 2 && dot(parts[0], parts[1]) < 0 && length(net) < length(parts[0]) / 2;
    if (seconds > (returned || width === 1 ? SPARSE : INSTANT)) return undefined;
    const excess = returned ? parts[0] : net;
    const size = length(excess);
    const span = returned ? samples[0].dt : seconds;
    const leadIn = distance(before, velocities[first - 2] ?? before) * (width > 1 && !returned ? width / 2 : 0.5);
    if (size < STANDS_OUT * Math.max(distance(before, after), leadIn) * span) return undefined;
    const pace = Math.max(...velocities.slice(Math.max(0, first - 3), first).map(length));
    const dts = shot.slice(-2 - width).map(({ dt }) => dt);
    const honest = (this.acceleration * span ** 2) / 2 + feltShare(dts) * length(before) * span;
    // The first frames of a flick, and then one with no report, look like a jump of several frames.
    const floor = this.steered && width > 1 && !returned ? 4 * least : least;
    if (size < floor + honest || (this.steered && size < 2.1 * pace * Math.max(span, MOUSE_REPORT))) return undefined;
    return { from: shot[shot.length - 2 - width], to: samples[returned ? 0 : width - 1], excess, size, returned };
  }
}
