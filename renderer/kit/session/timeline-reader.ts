import type { Prepared } from '../../../core/timeline/feed';
import { Timeline } from '../../../core/timeline/timeline';
import { hubUrl } from '../hub/address';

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

  close(): void {
    this.worker.terminate();
  }
}
