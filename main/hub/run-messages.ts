import { setImmediate } from 'node:timers/promises';
import { decodeBlock } from '../../core/block/codec';
import { interleave } from '../../core/recording/order';
import type { LogMessage, Note } from '../../protocol/messages';
import { parseMessage } from '../../protocol/parse';
import { FRAME_TABLE } from '../../protocol/tables';
import type { Run } from './run';

/** A run's frames in a range, with every note up to its end. The hub does its other work between chunks. */
export async function* messagesOf(run: Run, from: number, to: number): AsyncGenerator<LogMessage[]> {
  const waiting: Note[] = [];
  for (let index = 0, last = false; !last; index++) {
    await setImmediate();
    last = index >= run.store.count;
    const chunk = last ? run.unfinished() : run.store.read(index);
    for (const json of chunk?.notes ?? []) {
      const note = parseMessage(json) as Note | undefined;
      if (note && note.type !== 'mark') waiting.push(note);
    }
    if (!chunk?.block) continue;
    const times = decodeBlock(chunk.block, (table) => table === FRAME_TABLE);
    if (times.time(0) > to) return;
    if (times.time(times.frameCount - 1) < from) continue;
    const frames = decodeBlock(chunk.block).frames();
    yield interleave(
      waiting,
      frames.filter(({ time }) => time >= from && time <= to),
    );
  }
}
