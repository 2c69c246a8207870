import { batchToBlock } from '../../core/block/batch';
import type { Block } from '../../core/block/block';
import { TimeOrder } from '../../core/model/order';
import { overLimit } from '../../protocol/errors';
import type { Frame, WriteSample } from '../../protocol/frame';
import type { Hello, LogMessage, Note } from '../../protocol/messages';
import { isLogMessage, parseMessage } from '../../protocol/parse';
import type { Source } from './sources';

/** Of what a page sends in one replay. An hour of a usual game is about half of it. */
const MAX_BYTES = 512 * 2 ** 20;

/** What the agent of a replayed page has recorded, kept as it came. */
export class ReplayedTake {
  hello: Hello | undefined;
  /** Of the last frame. */
  time: number | undefined;
  /** For each stack of the trace, by its number. */
  sources: Source[] = [];
  private parts: (Note | Uint8Array)[] = [];
  private bytes = 0;

  addText(text: string): void {
    const message = parseMessage(text);
    if (!message || !isLogMessage(message) || message.type === 'frame') return;
    if (message.type !== 'hello') this.add(message, text.length);
    // A game may start its run anew. The tape is that of its last.
    else Object.assign(this, { hello: message, parts: [], time: undefined });
  }

  addBatch(bytes: Uint8Array): void {
    const block = batchToBlock(bytes);
    if (block.frameCount > 0) this.time = block.time(block.frameCount - 1);
    this.add(bytes, bytes.length);
  }

  /** As a run of its own. */
  async *messages(): AsyncGenerator<LogMessage[]> {
    const order = new TimeOrder();
    let notes: Note[] = this.hello ? [{ ...this.hello, capabilities: undefined, simulated: true, replayed: true }] : [];
    for (const part of this.parts) {
      if (!(part instanceof Uint8Array)) notes.push(part);
      else {
        yield order.merge(notes, this.framesOf(batchToBlock(part)));
        notes = [];
      }
    }
    yield [...order.merge(notes, []), ...order.rest()];
  }

  private add(part: Note | Uint8Array, bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > MAX_BYTES) throw overLimit('MiB in a replay', MAX_BYTES / 2 ** 20, 'end it sooner with --to');
    this.parts.push(part);
  }

  /** A replay runs at no pace, so the real time between its frames says nothing. */
  private framesOf(block: Block): Frame[] {
    return block
      .frames()
      .map(({ wallDt: _, writes, ...frame }) => (writes ? { ...frame, writes: this.named(writes) } : frame));
  }

  /** The writes of one function are one row, with the line that changed the most. */
  private named(writes: WriteSample[]): WriteSample[] {
    const rows = new Map<string, WriteSample & { most: number }>();
    for (const { name, moved = 0, turned = 0, ...write } of writes) {
      const source = this.sources[Number(name)];
      const key = JSON.stringify([source?.name, source?.file, write.parent]);
      const row = rows.get(key) ?? { ...write, ...source, moved: 0, turned: 0, most: 0 };
      if (moved + turned > row.most) Object.assign(row, { most: moved + turned, line: source?.line });
      if (source) rows.set(key, { ...row, moved: Number(row.moved) + moved, turned: Number(row.turned) + turned });
    }
    return [...rows.values()].map(({ most: _, ...row }) => row);
  }
}
