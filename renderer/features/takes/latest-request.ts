import { messageOf } from '../../../protocol/errors';
import type { Session } from '../../kit/session/session';

/** A range that is being dragged out is not worth measuring yet. */
const SETTLE_MS = 250;

/** Work for the hub of which only the newest wish counts: one runs, and at most one waits. */
export class Job {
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

export function onRangeSettled(session: Session, listener: () => void): void {
  let last = JSON.stringify(session.playhead.selection);
  let timer: ReturnType<typeof setTimeout> | undefined;
  session.subscribe(() => {
    const now = JSON.stringify(session.playhead.selection);
    if (now === last) return;
    last = now;
    clearTimeout(timer);
    timer = setTimeout(listener, SETTLE_MS);
  });
}

/** Makes one of something for each session, when it is first needed. */
export function perSession<T>(create: (session: Session) => T): (session: Session) => T {
  const made = new WeakMap<Session, T>();
  return (session) => {
    if (!made.has(session)) made.set(session, create(session));
    return made.get(session) as T;
  };
}
