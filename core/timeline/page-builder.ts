import type { Lane, LaneKind, Page, ThingKind, TimelineEvent } from './page';
import { type Series, type SeriesKind, seriesKey } from './series';

/** A text that changes more often than this in one block is a message, not a state. */
const MAX_SPANS = 24;

/** Collects the series, lanes and events of one page, frame by frame. */
export class PageBuilder {
  readonly events: TimelineEvent[] = [];
  dropped = 0;
  index = 0;
  /** The time of the frame before the present one. */
  since = 0;
  private readonly columns = new Map<SeriesKind, Map<string, Map<string, Float64Array>>>();
  private readonly lanes = new Map<string, Lane>();
  private readonly things = new Map<ThingKind, Set<string>>();
  private readonly asked: (Series & { column: Float64Array })[] = [];
  private askedAt = 0;
  private askedCount = 0;

  constructor(readonly times: Float64Array) {}

  /** A series is only made by a finite number, so that a game without rotations has no empty turn rate. */
  set(kind: SeriesKind, owner: string, quantity: string, value: number | undefined): void {
    if (value !== undefined && Number.isFinite(value)) this.column(kind, owner, quantity)[this.index] = value;
  }

  /** For what can happen several times in a frame. */
  add(kind: SeriesKind, owner: string, quantity: string, value: number): void {
    if (!Number.isFinite(value)) return;
    const column = this.column(kind, owner, quantity);
    column[this.index] = (column[this.index] || 0) + value;
  }

  span(kind: LaneKind, name: string, label: string | undefined): void {
    if (label === undefined) return;
    const { spans } = entry(this.lanes, `${kind} ${name}`, (): Lane => ({ kind, name, spans: [] }));
    const last = spans.at(-1);
    const end = this.times[this.index];
    if (last && last.end === this.since && last.label === label) last.end = end;
    else if (last && spans.length >= MAX_SPANS)
      Object.assign(last, { end, label: kind === 'state' ? '…' : last.label });
    else spans.push({ label, start: this.since, end });
  }

  event(name: string, text: string): void {
    this.events.push({ time: this.times[this.index], index: this.index, name, text });
  }

  saw(kind: ThingKind, name: string): void {
    entry(this.things, kind, newSet).add(name);
  }

  build(chunk: number, open: boolean, bytes: Uint8Array): Page {
    const keys: string[] = [];
    const columns: Float64Array[] = [];
    for (const [kind, owners] of this.columns) {
      for (const [owner, quantities] of owners) {
        for (const [quantity, column] of quantities) {
          keys.push(seriesKey(kind, owner, quantity));
          columns.push(column);
        }
      }
    }
    const { times, events, dropped } = this;
    const samples = new Float64Array(keys.length * times.length);
    const extremes = new Float64Array(keys.length * 2);
    for (const [i, column] of columns.entries()) {
      samples.set(column, i * times.length);
      let least = Number.POSITIVE_INFINITY;
      let greatest = Number.NEGATIVE_INFINITY;
      for (let frame = 0; frame < column.length; frame++) {
        if (column[frame] < least) least = column[frame];
        if (column[frame] > greatest) greatest = column[frame];
      }
      extremes[2 * i] = least;
      extremes[2 * i + 1] = greatest;
    }
    const things = [...this.things].flatMap(([kind, names]) =>
      [...names].map((name): [ThingKind, string] => [kind, name]),
    );
    const lanes = [...this.lanes.values()];
    return { chunk, open, times, keys, extremes, lanes, events, things, dropped, detail: { samples, bytes } };
  }

  /** A frame mostly asks for the same series as the one before, in the same order, which saves looking them up. */
  private column(kind: SeriesKind, owner: string, quantity: string): Float64Array {
    if (this.askedAt !== this.index) this.askedCount = 0;
    this.askedAt = this.index;
    const expected = this.asked[this.askedCount++];
    if (expected?.kind === kind && expected.owner === owner && expected.quantity === quantity) return expected.column;
    const quantities = entry(entry(this.columns, kind, newMap), owner, newMap);
    let column = quantities.get(quantity);
    if (!column) {
      column = new Float64Array(this.times.length).fill(Number.NaN);
      quantities.set(quantity, column);
    }
    this.asked[this.askedCount - 1] = { kind, owner, quantity, column };
    return column;
  }
}

const newMap = <K, V>(): Map<K, V> => new Map();
const newSet = <T>(): Set<T> => new Set();

export function entry<K, V>(map: Map<K, V>, key: K, create: () => NoInfer<V>): V {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}
