import type { Comparison } from '../../../core/compare/comparison';
import type { TimeRange } from '../../../core/timeline/envelope';
import type { Timeline } from '../../../core/timeline/timeline';
import type { Frame } from '../../../protocol/frame';
import type { TimelineReader } from './timeline-reader';

/** Sums of the same steps can differ in their last bits. */
const SLACK_SECONDS = 1e-6;

/** Another run, range or replay, on the cursor of the run that is shown. Times are that run's, unless they say. */
export class SecondTake {
  /** What to add to a time to get the take's own. */
  readonly offset: number;
  readonly range: TimeRange;

  constructor(
    readonly kind: 'recorded' | 'what-if',
    readonly label: string,
    readonly comparison: Comparison,
    readonly timeline: Timeline,
    private readonly reader?: TimelineReader,
  ) {
    const { start, duration } = comparison.b.summary;
    this.offset = kind === 'what-if' ? 0 : start - comparison.a.summary.start;
    this.range = { start: start - this.offset, end: start + duration - this.offset };
  }

  /** Its own index of the frame nearest a time, or -1 outside it. */
  indexAt(time: number): number {
    const inside = time >= this.range.start - SLACK_SECONDS && time <= this.range.end + SLACK_SECONDS;
    return inside ? this.timeline.nearestIndex(time + this.offset) : -1;
  }

  frameAt(time: number): Frame | undefined {
    return this.timeline.frame(this.indexAt(time));
  }

  valueAt(key: string, time: number): number {
    return this.timeline.value(key, this.indexAt(time));
  }

  close(): void {
    this.reader?.close();
  }
}
