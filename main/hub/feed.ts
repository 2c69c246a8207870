import { WebSocket } from 'ws';
import type { Chunk } from '../../core/recording/format';
import { BLOCK_HEADER_BYTES, BlockKind, CAUGHT_UP } from '../../core/viewer-protocol';
import type { Run } from './run';

/**
 * A page's socket takes in all that it is sent, however far behind its code is. So a viewer says `+` for each block
 * that it has dealt with, and is sent only this many ahead.
 */
const BLOCKS_AHEAD = 32;
const MAX_BUFFERED_BYTES = 2 ** 20;

/**
 * Sends a run to one viewer, from its start and then live, as fast as that viewer reads. All that it holds is its
 * place in the run, so a viewer that stops reading costs nothing and misses nothing.
 */
export function feedRun(run: Run, socket: WebSocket): void {
  let chunkIndex = 0;
  /** How much of that chunk was sent while it was open. */
  let notesSent = 0;
  let blockSent: Uint8Array | undefined;
  let credit = BLOCKS_AHEAD;
  let caughtUp = false;

  function sendBlock(kind: number, index: number, block: Uint8Array = new Uint8Array()): void {
    const message = Buffer.allocUnsafe(BLOCK_HEADER_BYTES + block.length);
    message[0] = kind;
    message.writeUInt32LE(index, 1);
    message.set(block, BLOCK_HEADER_BYTES);
    socket.send(message, pump);
    credit--;
  }

  function sendNotes({ notes }: Chunk): void {
    for (; notesSent < notes.length; notesSent++) socket.send(notes[notesSent], pump);
  }

  const hasRoom = (): boolean =>
    socket.readyState === WebSocket.OPEN && credit > 0 && socket.bufferedAmount < MAX_BUFFERED_BYTES;

  function pump(): void {
    for (; chunkIndex < run.store.count && hasRoom(); chunkIndex++) {
      const chunk = run.store.read(chunkIndex);
      if (chunk) sendNotes(chunk);
      if (chunk) sendBlock(BlockKind.closed, chunkIndex, chunk.block);
      notesSent = 0;
      blockSent = undefined;
    }
    if (!hasRoom() || chunkIndex < run.store.count || run.loading) return;
    if (unfinishedChanged) {
      unfinishedChanged = false;
      const open = run.unfinished();
      if (open) sendNotes(open);
      if (open?.block && open.block !== blockSent) sendBlock(BlockKind.open, chunkIndex, open.block);
      blockSent = open?.block;
    }
    if (!caughtUp) socket.send(CAUGHT_UP);
    caughtUp = true;
  }

  let unfinishedChanged = true;
  const onData = (): void => {
    unfinishedChanged = true;
    pump();
  };

  run.readers++;
  run.on('data', onData);
  socket.on('close', () => {
    run.readers--;
    run.off('data', onData);
  });
  socket.on('error', () => socket.terminate());
  socket.on('message', (data) => {
    const text = data.toString();
    if (text === '+') credit++;
    else if (/^\d{1,9}$/.test(text) && socket.bufferedAmount < 64 * MAX_BUFFERED_BYTES) {
      sendBlock(BlockKind.fetched, Number(text), run.store.read(Number(text))?.block);
    }
    pump();
  });
  pump();
}
