import type { Block } from '../../core/block/block';
import { noteToJson, OpenChunk } from '../../core/recording/open-chunk';
import type { RunInfo } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import type { Hello } from '../../protocol/messages';
import { ChunkStore } from './chunk-store';
import type { GameRun } from './game-run';
import { Run } from './run';

/** The frames of one replay, in memory. It is in no list of runs: a viewer only reads its feed. */
export class TakeRun extends Run {
  readonly store: ChunkStore;
  private readonly hello: Hello;
  private open = new OpenChunk();

  constructor(source: GameRun) {
    super();
    this.hello = source.hello;
    this.store = new ChunkStore(source.store.zstd);
    this.open.addNote(noteToJson(this.hello));
  }

  /** Its frames from a time on. */
  add(block: Block, from: number): void {
    for (let i = 0; i < block.frameCount; i++) if (block.time(i) >= from) this.open.frames.copyFrame(block, i);
    if (this.open.full) this.settle();
  }

  info(): RunInfo {
    const { id, startedAt, hello, store } = this;
    const nothing = { capabilities: [], problems: [], warnings: [], connected: false, truncated: false };
    return { ...nothing, id, startedAt, name: hello.name, kind: 'game', chunks: store.count };
  }

  async addMark(): Promise<void> {
    throw new InputError('a replay keeps no bookmarks');
  }

  settle(): undefined {
    if (!this.open.empty) this.store.addToMemory(this.open.close());
    this.open = new OpenChunk();
  }

  dispose(): void {}
}
