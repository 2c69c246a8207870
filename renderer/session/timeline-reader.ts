import { Timeline } from '../../core/timeline/timeline';
import { hubUrl } from '../hub/address';
import type { FromTimelineWorker, ToTimelineWorker } from './timeline-worker';

export function feedUrl(run: string): string {
  return hubUrl('ws', '/viewer', { run });
}

/** A timeline, and the worker that fills it from a run's feed. */
export class TimelineReader {
  readonly timeline = new Timeline((chunk) => this.send({ fetch: chunk }));
  private readonly worker = new Worker(new URL('./timeline-worker.ts', import.meta.url), { type: 'module' });

  /** `onData` is told whether all that the run held when it was opened has arrived. */
  open(run: string, onData: (caughtUp: boolean) => void): void {
    const { timeline } = this;
    let caughtUp = false;
    this.worker.onmessage = ({ data }: MessageEvent<FromTimelineWorker>) => {
      if ('note' in data) timeline.notes.add(data.note);
      else if ('page' in data) {
        this.send({ filed: true });
        timeline.add(data.page);
      } else if ('detail' in data) timeline.restore(data.chunk, data.detail);
      else caughtUp = true;
      onData(caughtUp);
    };
    this.send({ url: feedUrl(run) });
  }

  close(): void {
    this.worker.terminate();
  }

  private send(message: ToTimelineWorker): void {
    this.worker.postMessage(message);
  }
}
