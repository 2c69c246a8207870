import { median, sum } from '../../math/statistics';
import { isOnGrid } from './noise';

/** Seconds. Clocks and logs round times to these. */
const MILLISECOND = 0.001;
const CENTISECOND = 0.01;
/** Seconds. A game reads the clock for itself, and a browser's is no finer than this. */
const FINEST = 0.0001;
/** A logger that reads the clock for itself is a millisecond early or late, and more within a long frame: seconds, and a part of it. */
const WIDEST_SCATTER = { seconds: 0.0026, share: 0.3 };
/** How many steps are held against a steady beat, how few will do, and how often. */
const STEPS_KEPT = 24;
const FEWEST_STEPS = 8;
const FIT_EVERY = 4;
/** So few steps show only most of the scatter. */
const UNSEEN_SCATTER = 1.25;
/** How much of the last estimate is kept at each fit, so that one calm stretch does not end the doubt. */
const KEPT_DOUBT = 0.9;
/** Seconds. Steps that differ by less are equal. */
const SAME_STEP = 1e-5;

/** Estimates how far the length of a frame may be off. No rule makes its own allowance for that. */
export class ClockNoise {
  private readonly steps: number[] = [];
  private count = 0;
  private scatter = 0;

  /** `isDeclared` says that the game gave `dt`, which was not worked out from times. Returns seconds. */
  push(dt: number, isDeclared: boolean): number {
    const { steps } = this;
    if (steps.push(dt) > STEPS_KEPT) steps.shift();
    if (isDeclared) return this.isRoundedTo(MILLISECOND) ? MILLISECOND : FINEST;
    if (this.count++ % FIT_EVERY === 0 || steps.length < FEWEST_STEPS) {
      this.scatter = Math.max(UNSEEN_SCATTER * scatterAboutBeat(steps), KEPT_DOUBT * this.scatter);
    }
    return Math.max(FINEST, this.scatter, [CENTISECOND, MILLISECOND].find((grain) => this.isRoundedTo(grain)) ?? 0);
  }

  /** Equal steps of a round length are just a round frame rate. */
  private isRoundedTo(grain: number): boolean {
    const { steps } = this;
    const last = steps[steps.length - 1];
    return (
      isOnGrid(last, grain) &&
      steps.every((step) => isOnGrid(step, grain)) &&
      steps.some((step) => Math.abs(step - last) > SAME_STEP)
    );
  }
}

/** How widely times scatter about a steady beat, with missed beats allowed. Truly uneven frames wander off it, and give 0. */
function scatterAboutBeat(steps: number[]): number {
  const usual = median(steps);
  const beats = steps.map((step) => Math.max(1, Math.round(step / usual)));
  const beat = sum(steps) / sum(beats);
  let [off, earliest, latest] = [0, 0, 0];
  for (const [i, step] of steps.entries()) {
    off += step - beats[i] * beat;
    earliest = Math.min(earliest, off);
    latest = Math.max(latest, off);
  }
  return latest - earliest < Math.max(WIDEST_SCATTER.seconds, WIDEST_SCATTER.share * beat) ? latest - earliest : 0;
}
