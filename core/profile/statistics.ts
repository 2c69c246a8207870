/** The times of something, one for each frame in which it ran. */
export interface Spread {
  frames: number;
  totalMs: number;
  meanMs: number;
  p50Ms: number;
  p95Ms: number;
  p99Ms: number;
  maxMs: number;
  /** The index of the first frame that took `maxMs`. */
  worstIndex: number;
  /** How many frames fall in each equal part from 0 to `maxMs`. */
  histogram: number[];
}

export const HISTOGRAM_BINS = 30;

export class Samples {
  private values = new Float32Array(64);
  private count = 0;
  private totalMs = 0;
  private maxMs = Number.NEGATIVE_INFINITY;
  private worstIndex = 0;

  add(milliseconds: number, index: number): void {
    if (!(milliseconds >= 0 && milliseconds < Number.POSITIVE_INFINITY)) return;
    if (this.count === this.values.length) {
      const values = new Float32Array(this.count * 2);
      values.set(this.values);
      this.values = values;
    }
    this.values[this.count++] = milliseconds;
    this.totalMs += milliseconds;
    if (milliseconds <= this.maxMs) return;
    this.maxMs = milliseconds;
    this.worstIndex = index;
  }

  /** A percentile is the nearest rank: always the time of a real frame. */
  spread(): Spread | undefined {
    const { count, totalMs, maxMs, worstIndex } = this;
    if (count === 0) return undefined;
    const sorted = this.values.slice(0, count).sort();
    const percentile = (percent: number): number => sorted[Math.ceil((count * percent) / 100) - 1];
    const histogram = new Array<number>(HISTOGRAM_BINS).fill(0);
    for (const value of sorted)
      histogram[Math.min(HISTOGRAM_BINS - 1, Math.floor((value / maxMs) * HISTOGRAM_BINS) || 0)]++;
    return {
      frames: count,
      totalMs,
      meanMs: totalMs / count,
      p50Ms: percentile(50),
      p95Ms: percentile(95),
      p99Ms: percentile(99),
      maxMs,
      worstIndex,
      histogram,
    };
  }
}
