import { entry } from '../maps';
import type { Placement } from '../model/meshes';
import type { Lane, LaneKind, Page, ThingKind, TimelineEvent } from './page';
import { BUSY_LABEL } from './page';
import { type Series, type SeriesKind, seriesKey } from './series';

/** A text that changes more often than this in one block is a message, not a state. */
const MAX_SPANS = 24;

interface Column extends Series {
  values: Float64Array;
}

/** Collects the series, lanes and events of one page, frame by frame. */
export class PageBuilder {
  /** How many frames are missing between its own. */
  dropped = 0;
  /** The time of the frame before the present one. */
  since = 0;
  private readonly times: number[] = [];
  private index = -1;
  private room = 0;
  private readonly events: TimelineEvent[] = [];
  private readonly columns = new Map<SeriesKind, Map<string, Map<string, Column>>>();
  private readonly ordered: Column[] = [];
  private readonly lanes = new Map<string, Lane>();
  private readonly things = new Map<ThingKind, Set<string>>();
  private readonly placements = new Map<string, Placement>();
  private readonly asked: Column[] = [];
  private askedCount = 0;
  private droppedWhenBuilt = 0;

  get frameCount(): number {
    return this.times.length;
  }

  /** Call it before adding so many more frames. */
  makeRoom(frames: number): void {
    if (this.frameCount + frames <= this.room) return;
    this.room = Math.max(this.frameCount + frames, 2 * this.room);
    for (const column of this.ordered) {
      const values = new Float64Array(this.room).fill(Number.NaN);
      values.set(column.values);
      column.values = values;
    }
  }

  beginFrame(time: number): void {
    this.index = this.times.push(time) - 1;
    this.askedCount = 0;
  }

  place(placement: Placement): void {
    this.placements.set(placement.name, placement);
  }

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
    else if (last && kind === 'state' && spans.length >= MAX_SPANS) Object.assign(last, { end, label: BUSY_LABEL });
    else spans.push({ label, start: this.since, end });
  }

  event(name: string, text: string): void {
    this.events.push({ time: this.times[this.index], index: this.index, name, text });
  }

  saw(kind: ThingKind, name: string): void {
    entry(this.things, kind, newSet).add(name);
  }

  /** The page of the frames from `first` on. More may be added afterwards. */
  build(chunk: number, open: boolean, first = 0): Page {
    const times = Float64Array.from(this.times.slice(first));
    const keys = this.ordered.map(({ kind, owner, quantity }) => seriesKey(kind, owner, quantity));
    const samples = new Float64Array(keys.length * times.length);
    const extremes = new Float64Array(keys.length * 2);
    for (const [i, { values }] of this.ordered.entries()) {
      let least = Number.POSITIVE_INFINITY;
      let greatest = Number.NEGATIVE_INFINITY;
      for (let frame = 0; frame < times.length; frame++) {
        const value = values[first + frame];
        samples[i * times.length + frame] = value;
        if (value < least) least = value;
        if (value > greatest) greatest = value;
      }
      extremes[2 * i] = least;
      extremes[2 * i + 1] = greatest;
    }
    const things = [...this.things].flatMap(([kind, names]) =>
      [...names].map((name): [ThingKind, string] => [kind, name]),
    );
    const since = this.times[first - 1] ?? Number.NEGATIVE_INFINITY;
    const lanes = [...this.lanes.values()].flatMap((lane) => {
      const spans = lane.spans
        .filter(({ end }) => end > since)
        .map((span) => ({ ...span, start: Math.max(since, span.start) }));
      return spans.length > 0 ? [{ ...lane, spans }] : [];
    });
    const events = this.events
      .filter(({ index }) => index >= first)
      .map((event) => ({ ...event, index: event.index - first }));
    const dropped = this.dropped - (first > 0 ? this.droppedWhenBuilt : 0);
    this.droppedWhenBuilt = this.dropped;
    const placements = [...this.placements.values()].filter(({ time }) => time >= times[0]);
    return { chunk, open, times, keys, extremes, lanes, events, things, dropped, placements, detail: { samples } };
  }

  /** A frame mostly asks for the same series as the one before, in the same order, which saves looking them up. */
  private column(kind: SeriesKind, owner: string, quantity: string): Float64Array {
    const expected = this.asked[this.askedCount++];
    if (expected?.kind === kind && expected.owner === owner && expected.quantity === quantity) return expected.values;
    const quantities = entry(entry(this.columns, kind, newMap), owner, newMap);
    let column = quantities.get(quantity);
    if (!column) {
      column = { kind, owner, quantity, values: new Float64Array(this.room).fill(Number.NaN) };
      quantities.set(quantity, column);
      this.ordered.push(column);
    }
    this.asked[this.askedCount - 1] = column;
    return column.values;
  }
}

const newMap = <K, V>(): Map<K, V> => new Map();
const newSet = <T>(): Set<T> => new Set();
