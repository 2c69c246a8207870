import { messageOf } from '../../../protocol/errors';
import type { Session } from '../../kit/session/session';

/** Work for the hub of which only the newest wish counts: one runs, and at most one waits. */
export class LatestRequest {
  error: string | undefined;
  private running = false;
  private next: ((wanted: () => boolean) => Promise<void>) | undefined;
  private round = 0;

  constructor(private readonly session: Session) {}

  get busy(): boolean {
    return this.running;
  }

  /** `wanted` tells the work whether it has been called off. A newer wish does not call it off, but follows it. */
  start(work: (wanted: () => boolean) => Promise<void>): void {
    this.next = work;
    if (!this.running) void this.drain();
  }

  cancel(): void {
    this.round++;
    this.next = undefined;
    this.error = undefined;
    this.session.changed();
  }

  private async drain(): Promise<void> {
    this.running = true;
    for (let work = this.next; work && !this.session.disposed; work = this.next) {
      const { round } = this;
      const wanted = (): boolean => round === this.round && !this.session.disposed;
      this.next = undefined;
      this.error = undefined;
      this.session.changed();
      await work(wanted).catch((error) => {
        if (wanted()) this.error = messageOf(error);
      });
    }
    this.running = false;
    this.session.changed();
  }
}
