import { firstWhere } from '../../../core/search';
import { request } from '../hub/connection';
import { perRun } from './kept';
import type { Session } from './session';

/** About 20 MB of decoded pictures. */
const MAX_KEPT = 240;
/** More at once would only make the one at the cursor wait. */
const MAX_ASKED = 4;
/** Near a live game's end, a nearer still may yet come. It is asked for again after this long. */
const RECENT_SECONDS = 6;
const ASK_AGAIN_MS = 300;

/** What the player saw. */
export interface Still {
  time: number;
  image: ImageBitmap;
}

interface Answer {
  still?: Still;
  /** When to ask again, if a better answer may come. */
  staleAtMs: number;
}

/** A run's stills stay with the hub. Those that are on screen are asked for, and the session changes when one comes. */
class Stills {
  version = 0;
  private readonly answers = new Map<number, Answer>();
  private readonly asked = new Set<number>();
  private readonly byTime = new Map<number, Promise<Still>>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly session: Session) {}

  /** The still nearest to a time. It gives `'waiting'` until the hub has first answered. */
  near(time: number): Still | 'waiting' | undefined {
    const answer = this.answers.get(time);
    if (!answer || performance.now() > answer.staleAtMs) void this.ask(time);
    return answer ? answer.still : 'waiting';
  }

  private async ask(time: number): Promise<void> {
    const { session, asked, answers } = this;
    const { pages } = session.timeline;
    const page = pages[Math.max(0, firstWhere(pages.length, (i) => pages[i].times[0] > time) - 1)];
    if (!page || asked.has(time) || asked.size >= MAX_ASKED) return;
    asked.add(time);
    const still = await request('picture', { run: session.info.id, chunk: page.chunk, time })
      .then((picture) => picture && this.decode(picture.time, picture.jpeg))
      // The hub is gone, or the still is no JPEG. Either way there is none to show.
      .catch(() => undefined);
    asked.delete(time);
    const isRecent = session.info.connected && session.timeline.endTime - time < RECENT_SECONDS;
    const mayChange = isRecent && !(still && still.time >= time);
    const isNews = !answers.has(time) || answers.get(time)?.still !== still;
    answers.set(time, { still, staleAtMs: mayChange ? performance.now() + ASK_AGAIN_MS : Infinity });
    trim(answers);
    if (isNews) this.changed();
    // The still of a resting game's last frame comes after that frame, and nothing else would bring it to the screen.
    if (mayChange && !still && !session.info.status?.paused)
      this.timer ??= setTimeout(() => this.changed(), 2 * ASK_AGAIN_MS);
  }

  private changed(): void {
    this.timer = undefined;
    this.version++;
    this.session.changedByItself();
  }

  private decode(time: number, jpeg: string): Promise<Still> {
    const bytes = (): Blob => new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]);
    const still = this.byTime.get(time) ?? createImageBitmap(bytes()).then((image) => ({ time, image }));
    this.byTime.set(time, still);
    trim(this.byTime);
    return still;
  }
}

function trim(kept: Map<number, unknown>): void {
  for (const key of kept.keys()) if (kept.size > MAX_KEPT) kept.delete(key);
}

export const stillsOf = perRun('stills', (session) => new Stills(session));

export function hasStills({ timeline }: Session): boolean {
  return timeline.model.hello?.capabilities?.includes('pictures') === true;
}
