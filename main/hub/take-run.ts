import type { Block } from '../../core/block/block';
import { Chunker } from '../../core/recording/chunker';
import { InputError } from '../../protocol/errors';
import { ChunkStore } from './chunk-store';
import { Run } from './run';

/** The frames of one replay, in memory. It is in no list of runs: a viewer only reads its feed. */
export class TakeRun extends Run {
  readonly store = new ChunkStore(this.services.codecs);
  private readonly chunker = new Chunker((chunk) => this.store.addToMemory(chunk));

  constructor({ hello, services }: Run) {
    super(hello, services);
    this.chunker.addNote(hello);
  }

  /** Its frames from a time on. */
  add(block: Block, from: number): void {
    for (let i = 0; i < block.frameCount; i++) if (block.time(i) >= from) this.chunker.copyFrame(block, i);
  }

  async addMark(): Promise<void> {
    throw new InputError('a replay keeps no bookmarks');
  }

  settle(): void {
    this.chunker.close();
  }

  recording(): never {
    throw new InputError('nothing of a replay is on disk');
  }
}
