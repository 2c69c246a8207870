import { entry } from '../maps';
import { firstWhere } from '../search';
import type { Lane, Page, Span, ThingKind, TimelineEvent } from './page';

/** About 200 MB. Later events are counted, and still show in the inspector at their frames. */
const MAX_EVENTS = 2_000_000;
const MAX_THINGS = 10_000;

/** The lanes, events and names of a whole run. */
export class History {
  readonly lanes = new Map<string, Lane>();
  readonly events: TimelineEvent[] = [];
  omittedEvents = 0;
  dropped = 0;
  private readonly things = new Map<ThingKind, Map<string, number>>();
  private readonly undoSteps: (() => void)[] = [];
  private lastThings: Page['things'] | undefined;

  /** In order of first appearance. */
  names(kind: ThingKind): string[] {
    return [...(this.things.get(kind)?.keys() ?? [])];
  }

  /** Its place among the names of its kind, or -1. */
  rank(kind: ThingKind, name: string): number {
    return this.things.get(kind)?.get(name) ?? -1;
  }

  /** A closed page takes the place of the open ones before it. */
  add(page: Page, firstIndex: number): void {
    if (!page.open) for (const step of this.undoSteps.splice(0).reverse()) step();
    const { events, omittedEvents, dropped } = this;
    const eventCount = events.length;
    this.undoSteps.push(() => {
      events.length = eventCount;
      Object.assign(this, { omittedEvents, dropped });
    });
    this.dropped += page.dropped;
    for (const event of page.events) {
      if (events.length < MAX_EVENTS) events.push({ ...event, index: firstIndex + event.index });
      else this.omittedEvents++;
    }
    for (const { kind, name, spans } of page.lanes) {
      this.extend(entry(this.lanes, `${kind} ${name}`, () => ({ kind, name, spans: [] })).spans, spans);
    }
    for (const [kind, name] of page.things === this.lastThings ? [] : page.things) {
      const names = entry(this.things, kind, () => new Map());
      if (!names.has(name) && names.size < MAX_THINGS) names.set(name, names.size);
    }
    this.lastThings = page.things;
    if (!page.open) this.undoSteps.length = 0;
  }

  private extend(spans: Span[], more: Span[]): void {
    const { length } = spans;
    const last = spans.at(-1);
    this.undoSteps.push(() => {
      spans.length = length;
      if (last) spans[length - 1] = last;
    });
    const joins = last && last.label === more[0].label && last.end === more[0].start;
    if (joins) spans[length - 1] = { ...last, end: more[0].end };
    spans.push(...more.slice(joins ? 1 : 0));
  }
}

/** The index of the first span that ends at or after a time. */
export function firstSpanFrom(spans: Span[], time: number): number {
  return firstWhere(spans.length, (i) => spans[i].end >= time);
}

export function spanAt({ spans }: Lane, time: number): Span | undefined {
  const span = spans[firstSpanFrom(spans, time)];
  return span && (span.start < time || span.start === span.end || span === spans[0]) && span.start <= time
    ? span
    : undefined;
}
