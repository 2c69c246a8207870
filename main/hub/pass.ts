import type { AnalysisConfig } from '../../core/analysis/config';
import { Block, type PlainBlock } from '../../core/block/block';
import type { Piece } from '../../core/index/indexer';
import type { PassAnswer, PassCall } from '../../core/index/passes';
import { type Page, withFrames } from '../../core/timeline/page';
import type { Indexers } from './indexers';

/** Few enough that a live game's frames, which share the thread, wait only a moment behind a long file's. */
const PIECES_A_CALL = 8;
/** While it catches up, a list that changed with every block could not be read. */
const CATCHING_UP_MS = 500;

/** How much of the open chunk has been read. */
export interface Seen {
  notes: number;
  frames: number;
}

export interface PassSource {
  /** What a chunk holds beyond what was seen, if anything. `block` is its frames as a viewer keeps them. */
  piece(chunk: number, seen: Seen): (Piece & { block?: Uint8Array }) | undefined;
}

let passCount = 0;

/** Reads a run from its start, and then follows it, at whatever pace the indexers can. It only holds its place. */
export class Pass {
  /** The first chunk that it has not finished. */
  chunk = 0;
  latest: Required<Omit<PassAnswer, 'pages'>> | undefined;
  /** `latest` has everything that there was when it was last asked to follow. */
  isDrained = false;
  private readonly call: PassCall;
  private seen: Seen = { notes: 0, frames: 0 };
  private following: Promise<void> | undefined;
  private ended = false;

  /** `onAnswer` gets new pages, each with its frames. With `findingsOnly` there are none. */
  constructor(
    private readonly source: PassSource,
    private readonly indexers: Indexers,
    readonly config: AnalysisConfig,
    findingsOnly: boolean,
    private readonly onAnswer: (pages: Page[]) => void,
  ) {
    this.call = { pass: passCount++, config, findingsOnly };
  }

  /** Resolves when it has read all that there is. After a failure it reads no more. */
  follow(): Promise<void> {
    this.following ??= Promise.resolve().then(() => this.drain());
    return this.following;
  }

  end(): void {
    this.ended = true;
    this.indexers.call(this.call).catch(() => {});
  }

  private async drain(): Promise<void> {
    let reportedMs = performance.now();
    while (!this.ended) {
      const taken = this.take();
      if (taken.length === 0 && this.isDrained) break;
      const isLast = taken.length < PIECES_A_CALL;
      const wantsFindings = isLast || performance.now() - reportedMs > CATCHING_UP_MS;
      this.isDrained = false;
      if (wantsFindings) reportedMs = performance.now();
      const pieces = taken.map(({ block: _, ...piece }) => piece);
      const { pages, findings, totals } = await this.indexers.call({ ...this.call, pieces, wantsFindings });
      if (this.ended) break;
      if (findings && totals) this.latest = { findings, totals };
      this.isDrained = isLast;
      this.onAnswer(pages.flatMap((page, i) => (page ? withFrames(page, taken[i].block ?? taken[i].frames) : [])));
    }
    this.following = undefined;
  }

  private take(): NonNullable<ReturnType<PassSource['piece']>>[] {
    const taken = [];
    while (taken.length < PIECES_A_CALL) {
      const piece = this.source.piece(this.chunk, this.seen);
      if (!piece) break;
      taken.push(piece);
      if (piece.closes) {
        this.chunk++;
        this.seen = { notes: 0, frames: 0 };
      } else {
        this.seen.notes += piece.notes.length;
        this.seen.frames += piece.frames ? Block.from(piece.frames as PlainBlock).frameCount : 0;
      }
    }
    return taken;
  }
}
