import type { Frame } from '../../protocol/frame';
import { Block } from '../block/block';
import { decodeBlock, type TableFilter } from '../block/codec';
import type { PageDetail } from './page';

/** Enough for a trail of several seconds behind the cursor, and the open pages of a live game. */
const DECODED_BLOCKS = 64;

export interface HasDetail {
  detail: PageDetail | undefined;
}

/** Holds pages' details within a budget. Past it, it lets go of the one that was used longest ago. */
export class Details {
  bytes = 0;
  /** The least recently used first. */
  private readonly held = new Set<HasDetail>();
  private readonly decoded = new Map<PageDetail, { block: Block; frames: Frame[] }>();

  constructor(public budgetBytes: number) {}

  get isFull(): boolean {
    return this.bytes > this.budgetBytes / 2;
  }

  keep(page: HasDetail, detail: PageDetail, mayGo: (page: HasDetail) => boolean): void {
    page.detail = detail;
    this.held.add(page);
    this.bytes += bytesOf(detail);
    this.trim((old) => old !== page && mayGo(old));
  }

  trim(mayGo: (page: HasDetail) => boolean): void {
    for (const old of this.held) {
      if (this.bytes <= this.budgetBytes) break;
      if (mayGo(old)) this.release(old);
    }
  }

  used(page: HasDetail): void {
    // Order only matters once something has to go.
    if (this.isFull && this.held.delete(page)) this.held.add(page);
  }

  release(page: HasDetail): void {
    if (!page.detail) return;
    this.bytes -= bytesOf(page.detail);
    this.decoded.delete(page.detail);
    this.held.delete(page);
    page.detail = undefined;
  }

  /** The same object each time, for as long as the page is being read. */
  frame(detail: PageDetail, index: number): Frame {
    const { decoded } = this;
    const cached = decoded.get(detail) ?? { block: blockOf(detail), frames: [] };
    decoded.delete(detail);
    decoded.set(detail, cached);
    if (decoded.size > DECODED_BLOCKS) decoded.delete(decoded.keys().next().value as PageDetail);
    cached.frames[index] ??= cached.block.frame(index);
    return cached.frames[index];
  }
}

export function blockOf({ frames = new Uint8Array() }: PageDetail, wanted?: TableFilter): Block {
  return frames instanceof Uint8Array ? decodeBlock(frames, wanted) : Block.from(frames);
}

function bytesOf({ samples, frames }: PageDetail): number {
  return samples.byteLength + (frames instanceof Uint8Array ? frames.byteLength : 0);
}
