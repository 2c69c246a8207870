import type { Frame } from '../../protocol/frame';
import type { Block } from '../block/block';
import { decodeBlock } from '../block/codec';
import { History } from './history';
import { Notes } from './notes';
import type { Page, PageDetail } from './page';
import { firstWhere } from './search';

const DEFAULT_BUDGET_BYTES = 2 ** 30;
/** Enough for a trail of several seconds behind the cursor. */
const DECODED_BLOCKS = 16;
/** What a page's objects cost beyond their arrays. */
const PAGE_BYTES = 1024;

export interface StoredPage {
  readonly chunk: number;
  readonly firstIndex: number;
  readonly times: Float64Array;
  /** The place of each series in `extremes` and `samples`. Pages with the same series share one. */
  readonly layout: ReadonlyMap<string, number>;
  readonly extremes: Float64Array;
  detail: PageDetail | undefined;
}

/**
 * A whole run, for reading at any frame and any zoom. Frames are counted from 0, whatever the game's own numbers.
 * Past its budget it lets go of the detail that was used longest ago, and asks for it again when it is next needed.
 */
export class Timeline {
  readonly notes = new Notes();
  readonly history = new History();
  readonly pages: StoredPage[] = [];
  /** Every series that any frame has. */
  readonly seriesKeys = new Set<string>();
  frameCount = 0;
  bytes = 0;
  /** Goes up whenever frames come, or come back. */
  version = 0;
  private lastIsOpen = false;
  /** Pages that have their detail, the least recently used first. */
  private readonly detailed = new Set<StoredPage>();
  private readonly requested = new Set<number>();
  private readonly decoded = new Map<StoredPage, { block: Block; frames: Frame[] }>();

  constructor(
    private readonly requestDetail: (chunk: number) => void = () => {},
    private readonly budgetBytes = DEFAULT_BUDGET_BYTES,
  ) {}

  get startTime(): number {
    return this.pages[0]?.times[0] ?? 0;
  }

  get endTime(): number {
    return this.pages.at(-1)?.times.at(-1) ?? 0;
  }

  /** The pages that will not be replaced. */
  get closedPageCount(): number {
    return this.pages.length - (this.lastIsOpen ? 1 : 0);
  }

  add(page: Page): void {
    if (page.times.length === 0) return;
    const previousLayout = this.pages.at(-1)?.layout;
    if (this.lastIsOpen) this.removeLast();
    const { chunk, times, keys, extremes } = page;
    const same = previousLayout?.size === keys.length && keys.every((key, i) => previousLayout.get(key) === i);
    const layout = same ? previousLayout : new Map(keys.map((key, i) => [key, i]));
    if (!same) for (const key of keys) this.seriesKeys.add(key);
    const stored: StoredPage = { chunk, firstIndex: this.frameCount, times, layout, extremes, detail: undefined };
    this.pages.push(stored);
    this.history.add(page, this.frameCount);
    this.frameCount += times.length;
    this.bytes += overviewBytes(stored);
    this.lastIsOpen = page.open;
    if (page.detail) this.keep(stored, page.detail);
  }

  /** The answer to a request for detail. */
  restore(chunk: number, detail: PageDetail): void {
    const page = this.pages[firstWhere(this.pages.length, (i) => this.pages[i].chunk >= chunk)];
    this.requested.delete(chunk);
    if (page?.chunk === chunk && !page.detail) this.keep(page, detail);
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

  /** Nothing outside the run, or while its detail is being read back. The frame must not be changed. */
  frame(index: number): Frame | undefined {
    const page = this.pageOf(index);
    const detail = page && this.detailOf(page);
    if (!page || !detail) return undefined;
    const cached = this.decoded.get(page) ?? { block: decodeBlock(detail.bytes), frames: [] };
    this.decoded.delete(page);
    this.decoded.set(page, cached);
    if (this.decoded.size > DECODED_BLOCKS) this.decoded.delete(this.decoded.keys().next().value as StoredPage);
    const at = index - page.firstIndex;
    cached.frames[at] ??= cached.block.frame(at);
    return cached.frames[at];
  }

  /** The encoded block that holds a frame, for reading many frames without disturbing those at the cursor. */
  blockAt(index: number): { bytes: Uint8Array; firstIndex: number } | undefined {
    const page = this.pageOf(index);
    const detail = page && this.detailOf(page);
    return page && detail && { bytes: detail.bytes, firstIndex: page.firstIndex };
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

  private detailOf(page: StoredPage): PageDetail | undefined {
    if (page.detail) {
      // Order only matters once something has to go.
      if (this.bytes > this.budgetBytes / 2 && this.detailed.delete(page)) this.detailed.add(page);
    } else if (!this.requested.has(page.chunk)) {
      this.requested.add(page.chunk);
      this.requestDetail(page.chunk);
    }
    return page.detail;
  }

  private keep(page: StoredPage, detail: PageDetail): void {
    this.version++;
    page.detail = detail;
    this.detailed.add(page);
    this.bytes += detailBytes(detail);
    for (const old of this.detailed) {
      if (this.bytes <= this.budgetBytes) break;
      // The last page may not be in the recording yet.
      if (old !== page && old !== this.pages.at(-1)) this.release(old);
    }
  }

  private release(page: StoredPage): void {
    if (page.detail) this.bytes -= detailBytes(page.detail);
    page.detail = undefined;
    this.detailed.delete(page);
    this.decoded.delete(page);
  }

  private removeLast(): void {
    const page = this.pages.pop() as StoredPage;
    this.release(page);
    this.history.undo();
    this.frameCount = page.firstIndex;
    this.bytes -= overviewBytes(page);
  }
}

function overviewBytes({ times, extremes }: StoredPage): number {
  return PAGE_BYTES + times.byteLength + extremes.byteLength;
}

function detailBytes({ samples, bytes }: PageDetail): number {
  return samples.byteLength + bytes.byteLength;
}
