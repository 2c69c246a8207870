import type { Prepared } from '../../../core/timeline/feed';
import { Timeline } from '../../../core/timeline/timeline';
import { hubUrl } from '../hub/address';

/** For the frames of a run that is not shown: about half an hour of a usual game. */
const UNWATCHED_BYTES = 128 * 2 ** 20;

/** A timeline, and the worker that fills it from a run's feed. */
export class TimelineReader {
  readonly timeline = new Timeline((chunk) => this.worker.postMessage(String(chunk)));
  private readonly worker = new Worker(new URL('./timeline-worker.ts', import.meta.url), { type: 'module' });

  open(run: string, onData: () => void): void {
    const { timeline, worker } = this;
    worker.onmessage = ({ data }: MessageEvent<Prepared>) => {
      // While this thread is busy, the hub waits, and leaves it the machine.
      worker.postMessage('+');
      if (timeline.receive(data)) onData();
    };
    worker.postMessage(hubUrl('ws', '/viewer', { run }));
  }

  setWatched(isWatched: boolean): void {
    this.timeline.setBudget(isWatched ? undefined : UNWATCHED_BYTES);
    this.worker.postMessage(isWatched ? 'watched' : 'unwatched');
  }

  close(): void {
    this.worker.terminate();
  }
}
