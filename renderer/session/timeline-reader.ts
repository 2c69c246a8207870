import { Timeline } from '../../core/timeline/timeline';
import { hubUrl } from '../hub/address';
import type { FromTimelineWorker, ToTimelineWorker } from './timeline-worker';

const SPARE_AFTER_PAGES = 300;

export function feedUrl(run: string): string {
  return hubUrl('ws', '/viewer', { run });
}

const startWorker = (): Worker => new Worker(new URL('./timeline-worker.ts', import.meta.url), { type: 'module' });

/** Starting a worker would be a good part of the wait for a run's first picture, so one is kept ready. */
let spare: Worker | undefined = startWorker();

function takeWorker(): Worker {
  const worker = spare ?? startWorker();
  spare = undefined;
  return worker;
}

/** A timeline, and the worker that fills it from a run's feed. */
export class TimelineReader {
  readonly timeline = new Timeline((chunk) => this.send({ fetch: chunk }));
  private readonly worker = takeWorker();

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
      // By then the first picture is up, and a new worker is not in its way.
      if (caughtUp || timeline.pages.length > SPARE_AFTER_PAGES) spare ??= startWorker();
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
