import type { TimelineEvent } from './page';

/** The events that pass a filter. It looks at each event once, so a growing list costs only what is new. */
export class EventFilter {
  readonly matches: TimelineEvent[] = [];
  /** How many of each name there are, whether shown or not. */
  readonly counts = new Map<string, number>();
  private checked = 0;
  private readonly words: RegExp[];

  /** An event passes if its name is not hidden, and each word of the search is in its name or its text. */
  constructor(
    search: string,
    private readonly hidden: ReadonlySet<string>,
  ) {
    const words = search.split(/\s+/).filter(Boolean);
    this.words = words.map((word) => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i'));
  }

  /** Looks at up to `most` more events, and says whether that was all of them. */
  update(events: readonly TimelineEvent[], most: number): boolean {
    for (const end = Math.min(events.length, this.checked + most); this.checked < end; this.checked++) {
      const event = events[this.checked];
      const { name, text } = event;
      this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
      if (!this.hidden.has(name) && this.words.every((word) => word.test(text) || word.test(name)))
        this.matches.push(event);
    }
    return this.checked >= events.length;
  }
}
