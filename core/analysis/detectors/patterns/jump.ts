import type { Vec3 } from '../../../../protocol/frame';
import { add, distance, distanceScaled, dot, length, scale, subtract } from '../../../math/vector';
import { stepUncertainty } from '../../signals/noise';
import { beyond } from '../../signals/roughness';
import { type Sample, SPARSE, ZERO } from '../../signals/sample';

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

export interface Quantity {
  /** How far it moved in one sample. */
  stepOf(sample: Sample, before: Sample): Vec3;
  /** In its units a second squared. It only matters on long frames. */
  maxPlausibleAcceleration: number;
  /** It may come from a mouse, whose reports fall unevenly into frames. */
  isSteered?: boolean;
  /** A longer move counts too, if it is large, and starts and stops dead. */
  maySnap?: boolean;
}

/** Seconds. A move that is over within one frame at 30 Hz is a jump at any frame rate. */
export const INSTANT = 0.035;
/** A snap is over in four frames at 60 Hz or, where code counts its frames, in four at 30 Hz. */
const SNAP = { seconds: 0.075, frames: 4 };
/** Being spread out, an eased move or a snap must be this many times the least jump to show as much. */
export const TIMES_LEAST = 3;
/** The most frames in a jump and in a snap, at 144 Hz. */
const WIDEST = { jump: 5, snap: 11 };
/** Frames before a jump that show how the motion was going. */
const LOOK_BACK = 3;
/** How many times the change in the motion around it a jump must be. An ease keeps more than a quarter of its speed. */
const STANDS_OUT = 3;
/** A jump ends with a change of step of at least this part of the least jump. */
const SHARP_END = 1 / 8;
/** Seconds between the reports of an ordinary mouse. */
const MOUSE_REPORT = 0.008;
/** A frame may hold two reports where its neighbours hold one. */
const DOUBLED_REPORT = 2.1;
/** The first frames of a flick, and then one with no report, look like a jump of up to this many times the least. */
const FLICK_START = 4;
/** Sizes are sums of 32-bit numbers, so a jump of just the least may come out this part of it. */
const ROUNDED_DOWN = 0.999;

/** Finds jumps in one quantity, one frame after they end: it takes that frame to tell a jump from a start. */
export class JumpFinder {
  private lastStep = ZERO;

  constructor(private readonly quantity: Quantity) {}

  push(shot: readonly Sample[], least: number): Jump | undefined {
    const last = shot.length - 1;
    if (last === 0) return undefined;
    const { quantity, lastStep } = this;
    const step = quantity.stepOf(shot[last], shot[last - 1]);
    this.lastStep = step;
    // Nearly every frame leaves here.
    if (last < 3 || distanceScaled(step, shot[last - 1].dt / shot[last].dt, lastStep) < SHARP_END * least)
      return undefined;
    const widest = Math.min(last - 2, quantity.maySnap ? WIDEST.snap : WIDEST.jump);
    const velocities: Vec3[] = [];
    for (let i = Math.max(1, last - widest - LOOK_BACK); i <= last; i++)
      velocities.push(scale(quantity.stepOf(shot[i], shot[i - 1]), 1 / shot[i].dt));
    const longest = quantity.maySnap ? SNAP.frames * INSTANT : INSTANT;
    for (let width = 1; width <= widest; width++) {
      if (width > 2 && shot[last - 1].time - shot[last - 1 - width].time > longest + shot[last].dtError) break;
      const jump = this.jumpOf(shot, velocities, width, least);
      if (jump) return jump;
    }
    return undefined;
  }

  /** The jump made by the `width` samples before the latest, if they make one. `velocities` end with the latest's. */
  private jumpOf(shot: readonly Sample[], velocities: Vec3[], width: number, least: number): Jump | undefined {
    const { quantity } = this;
    const first = velocities.length - 1 - width;
    const samples = shot.slice(-1 - width, -1);
    const [before, after] = [velocities[first - 1], velocities[first + width]];
    const parts = samples.map(({ dt }, i) => scale(beyond(before, velocities[first + i], after), dt));
    const seconds = samples.reduce((total, { dt }) => total + dt, 0);
    const net = parts.reduce(add, ZERO);
    const returned = width === 2 && dot(parts[0], parts[1]) < 0 && length(net) < length(parts[0]) / 2;
    const isSingle = returned || width === 1;
    // One frame does not show how the motion was going before a jump of several.
    if (!isSingle && first < 2) return undefined;
    const isSnap = seconds > (isSingle ? SPARSE : INSTANT);
    const isFewFrames = width <= SNAP.frames && samples.every(({ dt }) => dt < INSTANT);
    if (isSnap && !(quantity.maySnap && (seconds < SNAP.seconds || isFewFrames))) return undefined;
    // An ease dies away, and a snap stops dead.
    const last = subtract(velocities[first + width - 1], before);
    if (isSnap && STANDS_OUT * dot(subtract(after, before), last) > dot(last, last)) return undefined;
    const excess = returned ? parts[0] : net;
    const size = length(excess);
    const span = returned ? samples[0].dt : seconds;
    const leadIn = (distance(before, velocities[first - 2] ?? before) * (isSingle ? 1 : width)) / 2;
    if (size < STANDS_OUT * Math.max(distance(before, after), leadIn) * span) return undefined;
    const floor = ROUNDED_DOWN * least * (isSnap ? TIMES_LEAST : quantity.isSteered && !isSingle ? FLICK_START : 1);
    const doubt = stepUncertainty(shot.slice(-2 - width)) * length(before) * span;
    if (size < floor + doubt + (quantity.maxPlausibleAcceleration * span ** 2) / 2) return undefined;
    const pace = Math.max(...velocities.slice(Math.max(0, first - LOOK_BACK), first).map(length));
    if (quantity.isSteered && size < DOUBLED_REPORT * pace * Math.max(span, MOUSE_REPORT)) return undefined;
    return { from: shot[shot.length - 2 - width], to: samples[returned ? 0 : width - 1], excess, size, returned };
  }
}
