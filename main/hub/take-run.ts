import { Chunker } from '../../core/recording/chunker';
import { InputError } from '../../protocol/errors';
import type { LogMessage } from '../../protocol/messages';
import { ChunkStore } from './chunk-store';
import { Run } from './run';

/** The frames of one replay, in memory. It is in no list of runs: a viewer only reads its feed. */
export class TakeRun extends Run {
  readonly store = new ChunkStore(this.services.codecs);
  private readonly chunker = new Chunker((chunk) => this.store.addToMemory(chunk));

  /** It has the level of the run that it is a replay of, so only its frames are kept. */
  static async of({ hello, services }: Run, messages: AsyncIterable<LogMessage[]>): Promise<TakeRun> {
    const take = new TakeRun(hello, services);
    take.chunker.addNote(hello);
    for await (const group of messages)
      for (const message of group) if (message.type === 'frame') take.chunker.addFrame(message);
    take.settle();
    return take;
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
