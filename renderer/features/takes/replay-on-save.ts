import { request } from '../../kit/hub/connection';
import type { Session } from '../../kit/session/session';

const ASK_EVERY_MS = 500;

/** Asks the game's dev server when its code last changed, for as long as it is switched on. */
export class ReplayOnSave {
  isOn = false;
  /** Whether the server can say, once that is known. */
  isServed: boolean | undefined;
  private savedAt: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly session: Session,
    private readonly urlOf: () => string | undefined,
    private readonly onSave: () => void,
  ) {}

  switchTo(isOn: boolean): void {
    this.isOn = isOn;
    this.savedAt = undefined;
    this.isServed = undefined;
    clearTimeout(this.timer);
    if (isOn) this.askSoon();
    this.session.changed();
  }

  private askSoon(): void {
    const timer = setTimeout(async () => {
      const { session } = this;
      const answer = await request('savedAt', { run: session.info.id, url: this.urlOf() }).catch(() => undefined);
      if (this.timer !== timer || !this.isOn || session.disposed) return;
      // A server that is starting again says nothing for a moment.
      const isServed = answer === null ? this.savedAt !== undefined : answer === undefined ? this.isServed : true;
      if (isServed !== this.isServed) session.changed();
      this.isServed = isServed;
      if (answer && this.savedAt !== undefined && answer !== this.savedAt) this.onSave();
      this.savedAt = answer ?? this.savedAt;
      this.askSoon();
    }, ASK_EVERY_MS);
    this.timer = timer;
  }
}
