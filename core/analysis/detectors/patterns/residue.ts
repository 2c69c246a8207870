import type { Vec3 } from '../../../../protocol/frame';
import { add, distance, dot, length, subtract } from '../../../math/vector';
import { type Sample, velocityOf, ZERO } from '../../signals/sample';

/** A camera rests when its offset changes by under these m/s for these seconds. */
const REST = { speed: 0.01, seconds: 0.15 };
/** A shake turns back this often, at this rate a second at least, by these metres. A spring is slower. */
const SHAKE = { reversals: 4, rate: 8, meters: 0.001 };
/** Seconds. A camera that goes one way for longer is travelling. */
const TRAVELS = 0.25;
/** A follow trails farther at speed, so two offsets compare only where velocities are within this part of each other. */
const SAME_VELOCITY = 0.01;

/** What shakes have left behind, all told. */
export interface Residue {
  start: number;
  end: number;
  offset: Vec3;
  bursts: number;
}

/** A camera that has never moved but to shake has its place in the world, whatever its target does. */
const offsetOf = ({ position, desired, target }: Sample, isFixed: boolean): Vec3 =>
  isFixed && !desired ? position : subtract(position, desired ?? target?.position ?? ZERO);

/** Adds up the change of a camera's offset from the rest before each shake to the rest after it. */
export class ResidueFinder {
  private rest: Sample | undefined;
  private stillSince = Infinity;
  private offset = ZERO;
  private change = ZERO;
  /** Since the last rest. */
  private motion = { reversals: 0, start: 0, end: 0, isPrompted: false };
  private isFixed = true;
  /** When it last left a rest, or turned back. */
  private turnedAt = 0;
  private residue: Residue | undefined;

  /** Gives the residue when a shake has just added to it. */
  push(sample: Sample): Residue | undefined {
    const { time, dt, aiming, blending, traits, targetStep } = sample;
    const { motion, change: before } = this;
    if (this.isFixed && length(sample.step) === 0) this.turnedAt = time;
    else if (this.isFixed && time - this.turnedAt > TRAVELS) [this.isFixed, this.rest] = [false, undefined];
    const offset = offsetOf(sample, this.isFixed);
    const change = subtract(offset, this.offset);
    this.offset = offset;
    this.change = change;
    if (dt === 0) this.rest = undefined;
    if (dt > 0 && length(change) <= REST.speed * dt)
      return time - this.stillSince < REST.seconds ? undefined : this.settle(sample);
    this.stillSince = time;
    // The player's hand, a blend and a dead zone each change the offset by right.
    motion.isPrompted ||= aiming || blending || (!this.isFixed && traits.hasDeadZone && length(targetStep) > 0);
    if (dot(change, before) >= 0 || Math.max(length(change), length(before)) < SHAKE.meters) return undefined;
    if (motion.reversals++ === 0) motion.start = time;
    motion.end = this.turnedAt = time;
    return undefined;
  }

  private settle(sample: Sample): Residue | undefined {
    const { rest, residue } = this;
    const { reversals, start, end, isPrompted } = this.motion;
    this.rest = sample;
    if (reversals === 0 && !isPrompted) return undefined;
    this.motion = { reversals: 0, start: 0, end: 0, isPrompted: false };
    if (!rest || isPrompted || reversals < Math.max(SHAKE.reversals, SHAKE.rate * (end - start))) return undefined;
    const velocity = velocityOf(rest);
    if (distance(velocity, velocityOf(sample)) > 2 * REST.speed + SAME_VELOCITY * length(velocity)) return undefined;
    const offset = add(residue?.offset ?? ZERO, subtract(this.offset, offsetOf(rest, this.isFixed)));
    this.residue = { start: residue?.start ?? start, end, offset, bursts: (residue?.bursts ?? 0) + 1 };
    return this.residue;
  }
}
