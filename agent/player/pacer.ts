import { replace } from '../kit/patch';
import { later, realNowMs } from '../platform';

/** Real milliseconds between two reports of progress, which also tell the host that the page is alive. */
const NEWS_MS = 200;
/** A browser settles all promises between two callbacks of a frame. This many rounds stand for that. */
const ROUNDS = 64;

/** Takes the place of the browser's own pace. It must be made before the doors are, so that its tasks pass them by. */
export class Pacer {
  private readonly channel = new MessageChannel();
  private callbacks = new Map<number, FrameRequestCallback>();
  private nextId = 1;
  private newsMs = 0;

  constructor() {
    replace(globalThis, 'requestAnimationFrame', (callback: FrameRequestCallback) => {
      this.callbacks.set(this.nextId, callback);
      return this.nextId++;
    });
    replace(globalThis, 'cancelAnimationFrame', (id: number) => void this.callbacks.delete(id));
  }

  /** It is true once for each time that a report is due. */
  get isNewsDue(): boolean {
    if (realNowMs() < this.newsMs) return false;
    this.newsMs = realNowMs() + NEWS_MS;
    return true;
  }

  /** By then, every promise of the turn before has settled. */
  nextTask(): Promise<void> {
    return new Promise((resolve) => {
      this.channel.port1.onmessage = () => resolve();
      this.channel.port2.postMessage(0);
    });
  }

  nap(): Promise<void> {
    return new Promise((resolve) => later(resolve, 1));
  }

  /** The first callback is the gate's, which runs all of the game's. */
  async frame(timestampMs: number): Promise<void> {
    const [first, ...rest] = this.callbacks.values();
    this.callbacks = new Map();
    first(timestampMs);
    for (let round = 0; round < ROUNDS; round++) await undefined;
    for (const callback of rest) callback(timestampMs);
  }
}
