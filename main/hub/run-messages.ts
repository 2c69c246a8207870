import { setImmediate } from 'node:timers/promises';
import { decodeBlock } from '../../core/block/codec';
import { clip } from '../../core/export/clip';
import type { Chunk } from '../../core/recording/format';
import { decodeChunks, messagesOfChunks } from '../../core/recording/read';
import { emptyReport } from '../../core/source';
import type { LogMessage } from '../../protocol/messages';
import type { Run } from './run';

/** A run's frames in a range, with all that holds for them. The hub does its other work between chunks. */
export async function* messagesOf(run: Run, from: number, to: number): AsyncGenerator<LogMessage[]> {
  let isBefore = true;
  async function* chunks(): AsyncGenerator<Chunk> {
    run.settle();
    for (let index = 0; index < run.store.count; index++) {
      const chunk = await setImmediate(run.read(index));
      const times = chunk.block && decodeBlock(chunk.block, () => false);
      if (times && times.time(0) > to) return;
      if (times) isBefore = times.time(times.frameCount - 1) < from;
      yield chunk;
    }
  }
  // Of the frames before the range, only where they leave the meshes matters.
  const messages = messagesOfChunks(
    run.hello,
    decodeChunks(
      chunks(),
      () =>
        ({ list }) =>
          !isBefore || list === 'transforms',
    ),
  );
  yield* clip({ report: emptyReport('recording'), messages }, { from, to }).messages;
}
