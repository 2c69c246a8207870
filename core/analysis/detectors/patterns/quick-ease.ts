import type { Vec3 } from '../../../../protocol/frame';
import { distance, length, scale, subtract } from '../../../math/vector';
import { stepUncertainty } from '../../signals/noise';
import { type Sample, velocityOf } from '../../signals/sample';
import { INSTANT, type Jump, TIMES_LEAST } from './jump';

/** Seconds after its start at which a move is judged: two frames at 60 Hz, and one of at most 14 Hz. */
const JUDGED_AFTER = 0.025;
const LONGEST = 0.07;
/** How many times the change of velocity in the frame before, for a start to be sudden. */
const SUDDEN = 8;

interface Start {
  from: Sample;
  first: Sample;
  velocityBefore: Vec3;
  /** The speed that the first frame added. */
  burst: number;
}

const middleOf = ({ time, dt }: Sample): number => time - dt / 2;

/**
 * Finds moves that start at full speed and are eased too quickly to be seen as moves. Their tail hides them from
 * `JumpFinder`. The rate at which they die away is the same at any frame rate.
 */
export class QuickEaseFinder {
  private start: Start | undefined;

  /** `rate` is in 1/s, as in `1 − exp(−rate × dt)`. */
  push(shot: readonly Sample[], least: number, rate: number): Jump | undefined {
    const last = shot.length - 1;
    if (last < 3 || !(shot[last].dt > 0 && shot[last - 1].dt > 0 && shot[last - 2].dt > 0)) {
      this.start = undefined;
      return undefined;
    }
    const { start } = this;
    if (!start) this.start = suddenStart(shot[last - 2], shot[last - 1], shot[last], least);
    if (!start || shot[last - 1].time - start.from.time < JUDGED_AFTER) return undefined;
    this.start = undefined;
    return judge(start, shot[last - 1], shot[last], least, rate);
  }
}

function suddenStart(older: Sample, from: Sample, first: Sample, least: number): Start | undefined {
  const velocityBefore = velocityOf(from);
  const burst = distance(velocityOf(first), velocityBefore);
  if (burst * INSTANT < TIMES_LEAST * least || burst < SUDDEN * distance(velocityBefore, velocityOf(older))) return;
  return { from, first, velocityBefore, burst };
}

function judge(start: Start, to: Sample, after: Sample, least: number, rate: number): Jump | undefined {
  const { from, first, velocityBefore, burst } = start;
  const seconds = to.time - from.time;
  const hasDied = (by: Sample): boolean =>
    distance(velocityOf(by), velocityBefore) <= burst * Math.exp(-rate * (middleOf(by) - middleOf(first)));
  if (seconds > LONGEST || !hasDied(to) || !hasDied(after)) return undefined;
  const excess = subtract(subtract(to.position, from.position), scale(velocityBefore, seconds));
  const size = length(excess);
  const doubt = stepUncertainty([from, first, to, after]) * length(velocityBefore) * seconds;
  return size > TIMES_LEAST * least + doubt ? { from, to, excess, size, returned: false } : undefined;
}
