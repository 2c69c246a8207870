import type { Frame } from '../../protocol/frame';
import type { AidMessage, BoundsMessage, PathMessage } from '../../protocol/messages';
import type { Block } from '../block/block';
import type { TableFilter } from '../block/codec';
import { type Gap, gapText } from '../model/gap';
import type { Mesh, PackedMesh, Placement } from '../model/meshes';
import { RunModel } from '../model/model';
import { Past } from '../model/versions';
import { firstWhere } from '../search';
import type { Analysis } from '../viewer-protocol';
import type { HasDetail } from './details';
import { blockOf, Details } from './details';
import type { Prepared } from './feed';
import { Fetcher } from './fetcher';
import { History } from './history';
import { type Page, type PageDetail, RESTART_EVENT, unpackPages } from './page';

const DEFAULT_BUDGET_BYTES = 2 ** 30;
/** What a page's objects cost beyond their arrays. */
const PAGE_BYTES = 1024;
/** Pages on each side of the cursor that are read before they are needed: about two minutes. */
const READ_AHEAD_PAGES = 120;
/** Whoever reads a block goes on to the next ones. */
const BLOCKS_AHEAD = 16;

export type TimelineModel = RunModel<PackedMesh, PackedMesh>;

export interface PlacedMesh extends Mesh<PackedMesh> {
  placement: Placement | undefined;
}

export interface StoredPage {
  readonly chunk: number;
  readonly open: boolean;
  readonly firstIndex: number;
  readonly times: Float64Array;
  /** The place of each series in `extremes` and `samples`. Pages with the same series share one. */
  layout: ReadonlyMap<string, number>;
  extremes: Float64Array;
  /** It has a cut or a gap. */
  readonly jumps: boolean;
  readonly movesMeshes: boolean;
  detail: PageDetail | undefined;
}

/**
 * A whole run, for reading at any frame and any zoom. Frames are counted from 0, whatever the game's own numbers.
 * A page may come without its detail, or lose it to the budget, and that is then asked for when it is needed.
 */
export class Timeline {
  readonly model: TimelineModel = new RunModel((part: PackedMesh) => part, new Past());
  readonly history = new History();
  readonly pages: StoredPage[] = [];
  /** Every series that any frame has. */
  readonly seriesKeys = new Set<string>();
  analysis: Analysis | undefined;
  /** All that the run held when it was opened has arrived. */
  caughtUp = false;
  frameCount = 0;
  /** The pages that will not be replaced. */
  closedPageCount = 0;
  /** Goes up whenever frames come, or come back. */
  version = 0;
  private overviewBytes = 0;
  private readonly details: Details;
  private readonly fetcher: Fetcher;
  private last = { keys: [] as string[], layout: new Map<string, number>() };
  /** The index of the frame that was last read. */
  private attention = 0;

  constructor(requestDetail: (chunk: number) => void = () => {}, budgetBytes = DEFAULT_BUDGET_BYTES) {
    this.details = new Details(budgetBytes);
    this.fetcher = new Fetcher(requestDetail, () => this.nearAttention());
  }

  get bytes(): number {
    return this.overviewBytes + this.details.bytes;
  }

  get startTime(): number {
    return this.pages[0]?.times[0] ?? 0;
  }

  get endTime(): number {
    return this.pages.at(-1)?.times.at(-1) ?? 0;
  }

  setBudget(bytes = DEFAULT_BUDGET_BYTES): void {
    this.details.budgetBytes = bytes;
    this.details.trim(canBeReadAgain);
  }

  /** Gives whether there is anything new to show. */
  receive(message: Prepared): boolean {
    if ('chunk' in message) return this.restore(message.chunk, message.page);
    if ('notes' in message) for (const note of message.notes) this.model.add(note);
    else if ('pages' in message) for (const page of unpackPages(message.pages)) this.add(page);
    else if ('analysis' in message) this.analysis = message.analysis;
    else this.caughtUp = true;
    return true;
  }

  /** What is missing from the run. The rules may have met a gap that no note tells of. */
  gaps(): Gap[] {
    const gaps = [...this.model.gaps(), ...(this.analysis?.incomplete ?? [])];
    return [...new Map(gaps.map((gap) => [gapText(gap), gap])).values()];
  }

  /** A page that it has had before is skipped. */
  add(page: Page): void {
    const { pages, model } = this;
    const { chunk, open, times, extremes, placements } = page;
    if (chunk <= pages[this.closedPageCount - 1]?.chunk) return;
    while (!open && pages.length > this.closedPageCount) this.removeLast();
    const stored: StoredPage = {
      ...{ chunk, open, times, extremes, firstIndex: this.frameCount, layout: this.layoutOf(page), detail: undefined },
      jumps: page.events.some(({ name }) => name === 'cut' || name === 'dropped' || name === RESTART_EVENT),
      movesMeshes: placements.length > 0,
    };
    pages.push(stored);
    if (!open) this.closedPageCount++;
    for (const placement of open ? [] : placements) model.meshes.place(placement);
    this.history.add(page, this.frameCount);
    this.frameCount += times.length;
    this.overviewBytes += overviewBytes(stored);
    this.version++;
    if (page.detail) this.keep(stored, page.detail);
  }

  /** The answer to a request for detail, which has no page if the chunk is gone. It gives whether that was awaited. */
  private restore(chunk: number, page: Page | undefined): boolean {
    const stored = this.pages[firstWhere(this.pages.length, (i) => this.pages[i].chunk >= chunk)];
    const fits = stored?.chunk === chunk && page?.times.length === stored.times.length;
    if (fits && page.detail && !stored.detail) {
      stored.layout = this.layoutOf(page);
      stored.extremes = page.extremes;
      this.keep(stored, page.detail);
    }
    const wasAwaited = this.fetcher.answered(chunk, !fits);
    if (wasAwaited) this.version++;
    return wasAwaited;
  }

  /** The last frame at or before a time, or the first frame. */
  indexAt(time: number): number {
    const page = this.pages[Math.max(0, firstWhere(this.pages.length, (i) => this.pages[i].times[0] > time) - 1)];
    if (!page) return 0;
    return page.firstIndex + Math.max(0, firstWhere(page.times.length, (i) => page.times[i] > time) - 1);
  }

  nearestIndex(time: number): number {
    const index = this.indexAt(time);
    return this.timeOf(index + 1) - time < time - this.timeOf(index) ? index + 1 : index;
  }

  /** NaN outside the run. */
  timeOf(index: number): number {
    const page = this.pageOf(index);
    return page ? page.times[index - page.firstIndex] : Number.NaN;
  }

  /** Nothing outside the run, or while its detail is being read. The frame must not be changed. */
  frame(index: number): Frame | undefined {
    const page = this.pageOf(index);
    const detail = page && this.detailOf(page, true);
    if (!page || !detail) return undefined;
    if (page !== this.pageOf(this.attention)) {
      this.attention = index;
      this.fetcher.askMore();
    }
    return this.details.frame(detail, index - page.firstIndex);
  }

  /** The block that holds a frame, for reading many frames without disturbing those at the cursor. */
  blockAt(index: number, wanted?: TableFilter): { block: Block; firstIndex: number } | undefined {
    const at = this.pageIndexOf(index);
    const [detail] = this.pages.slice(at, at + BLOCKS_AHEAD).map((page) => this.detailOf(page));
    return detail && { block: blockOf(detail, wanted), firstIndex: this.pages[at].firstIndex };
  }

  /**
   * The time at which to ask the model about a frame. What was declared with the time of the first frame is there
   * from the start, and the last frame shows what has changed since, as an edit in a paused game does.
   */
  modelTime(index: number): number {
    const time = this.timeOf(index);
    if (Number.isNaN(time)) return Number.POSITIVE_INFINITY;
    const isAtAnEnd = time === this.startTime || index === this.frameCount - 1;
    return isAtAnEnd ? time + Math.max(Math.abs(time) * Number.EPSILON, Number.MIN_VALUE) : time;
  }

  pathsAt(index: number): PathMessage[] {
    return this.model.paths.values(this.modelTime(index));
  }

  /** One with no points has been taken away. */
  aidsAt(index: number): AidMessage[] {
    return this.model.aids.values(this.modelTime(index)).filter(({ points }) => points.length > 0);
  }

  boundsAt(index: number): BoundsMessage | undefined {
    return this.model.boundsAt(this.modelTime(index));
  }

  /** The model knows where each page leaves a mesh. The frames since then have the rest. */
  meshesAt(index: number): PlacedMesh[] {
    const { pages } = this;
    const { meshes } = this.model;
    const first = Math.min(this.pageIndexOf(index), this.closedPageCount);
    const moved = new Map<string, Placement>();
    for (let p = first; pages[p]?.firstIndex <= index; p++) {
      const { firstIndex, times, movesMeshes } = pages[p];
      for (let i = 0; movesMeshes && i < times.length && firstIndex + i <= index; i++) {
        for (const transform of this.frame(firstIndex + i)?.transforms ?? []) {
          moved.set(transform.name, { ...transform, time: times[i] });
        }
      }
    }
    return meshes
      .values(this.modelTime(index))
      .map((mesh) => ({ ...mesh, placement: meshes.placementOf(mesh, pages[first]?.times[0], moved.get(mesh.name)) }));
  }

  /** NaN where the frame has none. */
  value(key: string, index: number): number {
    const page = this.pageOf(index);
    return (page && this.column(page, key)?.[index - page.firstIndex]) ?? Number.NaN;
  }

  /** A series from frame `first` up to and including `last`. */
  values(key: string, first: number, last: number): Float64Array {
    const values = new Float64Array(Math.max(0, last - first + 1)).fill(Number.NaN);
    for (let p = this.pageIndexOf(Math.max(0, first)); p >= 0 && this.pages[p]?.firstIndex <= last; p++) {
      const { firstIndex } = this.pages[p];
      const from = Math.max(0, first - firstIndex);
      const part = this.column(this.pages[p], key)?.subarray(from, last + 1 - firstIndex);
      if (part?.length) values.set(part, firstIndex + from - first);
    }
    return values;
  }

  column(page: StoredPage, key: string): Float64Array | undefined {
    const place = page.layout.get(key);
    if (place === undefined) return undefined;
    return this.detailOf(page)?.samples.subarray(place * page.times.length, (place + 1) * page.times.length);
  }

  private pageIndexOf(index: number): number {
    return firstWhere(this.pages.length, (i) => this.pages[i].firstIndex > index) - 1;
  }

  private pageOf(index: number): StoredPage | undefined {
    return index < this.frameCount ? this.pages[this.pageIndexOf(index)] : undefined;
  }

  private layoutOf({ keys }: Page): ReadonlyMap<string, number> {
    const { layout, keys: lastKeys } = this.last;
    const same = keys === lastKeys || (layout.size === keys.length && keys.every((key, i) => key === lastKeys[i]));
    this.last = { keys, layout: same ? layout : new Map(keys.map((key, i) => [key, i])) };
    if (!same) for (const key of keys) this.seriesKeys.add(key);
    return this.last.layout;
  }

  private detailOf(page: StoredPage, urgently = false): PageDetail | undefined {
    if (page.detail) this.details.used(page);
    else this.fetcher.want(page.chunk, urgently);
    return page.detail;
  }

  private *nearAttention(): Generator<number> {
    const at = this.pageIndexOf(this.attention);
    for (let away = 1; away <= READ_AHEAD_PAGES && !this.details.isFull; away++) {
      for (const page of [this.pages[at + away], this.pages[at - away]]) if (page && !page.detail) yield page.chunk;
    }
  }

  private keep(page: StoredPage, detail: PageDetail): void {
    this.details.keep(page, detail, canBeReadAgain);
  }

  private removeLast(): void {
    const page = this.pages.pop() as StoredPage;
    this.details.release(page);
    this.frameCount = page.firstIndex;
    this.overviewBytes -= overviewBytes(page);
  }
}

function overviewBytes({ times, extremes }: StoredPage): number {
  return PAGE_BYTES + times.byteLength + extremes.byteLength;
}

/** An open page is not in the recording yet. */
const canBeReadAgain = (page: HasDetail): boolean => !(page as StoredPage).open;
