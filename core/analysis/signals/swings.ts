import type { Vec3 } from '../../../protocol/frame';
import { distance, dot, subtract } from '../../math/vector';
import type { Sample } from './sample';

interface Point {
  value: Vec3;
  sample: Sample;
  /** How far the signal had travelled, and in how many samples. */
  path: number;
  count: number;
}

/** A move from one turning point of a signal to the next. */
export interface Swing {
  from: Point;
  to: Point;
  size: number;
  seconds: number;
  frames: number;
  /** Seconds by which its ends may be off: the longer of the frames there. */
  blur: number;
  /** It went straight back along the swing before it. */
  returns: boolean;
}

/** Seconds without moving after which a signal is at rest, and what follows is a new run of swings. */
const REST = 0.5;
/** Path over chord: an arc of 120° has this much, and a circle is no swing. */
const STRAIGHT = 1.21;
/** The cosine of 37°. A swing within that of the last one's line goes back along it. */
const SAME_LINE = 0.8;
/** The part of the noise by which a signal may creep on without moving its turning point. */
const CREEP = 0.02;
export const SWINGS_KEPT = 24;

/** Splits a signal into swings, ignoring reversals smaller than `noise`. */
export class SwingTracker {
  /** Since the last rest, latest last. */
  swings: Swing[] = [];
  private anchor: Point | undefined;
  private farthest!: Point;
  private reach = 0;
  private latest!: Point;
  /** Where the signal last moved to. */
  private moved!: Point;

  constructor(private readonly noise: number) {}

  /** Returns whether a swing has just ended. No `value` ends the run. */
  push(sample: Sample, value: Vec3 | undefined): boolean {
    if (!value || sample.dt === 0) this.anchor = undefined;
    if (!value) return false;
    if (!this.anchor) {
      this.restart({ value, sample, path: 0, count: 0 });
      return false;
    }
    const path = this.latest.path + distance(value, this.latest.value);
    const point = { value, sample, path, count: this.latest.count + 1 };
    this.latest = point;
    if (distance(value, this.moved.value) > this.noise) this.moved = point;
    const reach = distance(value, this.anchor.value);
    const rests = sample.time - this.moved.sample.time > REST;
    if (rests && this.reach <= this.noise) {
      this.restart(point);
      return false;
    }
    if (reach > this.reach + CREEP * this.noise) {
      this.farthest = point;
      this.reach = reach;
    }
    if (!rests && (this.reach <= this.noise || distance(value, this.farthest.value) <= this.noise)) return false;
    this.endSwing(this.anchor, this.farthest);
    this.anchor = this.farthest;
    this.reach = distance(value, this.anchor.value);
    this.farthest = point;
    return true;
  }

  private restart(point: Point): void {
    this.anchor = this.farthest = this.latest = this.moved = point;
    this.reach = 0;
    if (this.swings.length > 0) this.swings = [];
  }

  private endSwing(from: Point, to: Point): void {
    const size = this.reach;
    const before = this.swings.at(-1);
    const alignment = before ? dot(subtract(to.value, from.value), subtract(before.from.value, from.value)) : 0;
    const returns =
      before !== undefined && alignment > SAME_LINE * size * before.size && to.path - from.path < STRAIGHT * size;
    const swing = {
      from,
      to,
      size,
      seconds: to.sample.time - from.sample.time,
      frames: to.count - from.count,
      blur: Math.max(from.sample.dt, to.sample.dt),
      returns,
    };
    if (this.swings.push(swing) > SWINGS_KEPT) this.swings.shift();
  }
}
