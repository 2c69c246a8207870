import { BLOCK_HEADER_BYTES, CAUGHT_UP } from '../../core/viewer-protocol';
import { messageOf } from '../../protocol/errors';
import type { Note } from '../../protocol/messages';
import { parseMessage } from '../../protocol/parse';

export interface FeedListener {
  note(note: Note): void;
  /** `bytes` is empty when a fetched chunk is gone. The hub sends only a few more until what this gives has settled. */
  block(kind: number, chunk: number, bytes: Uint8Array<ArrayBuffer>): void | Promise<void>;
  caughtUp(): void;
  /** One message could not be read. The feed goes on. */
  problem(text: string): void;
}

/** A run's data socket, for a worker. It gives the function that asks for a chunk again. */
export function openFeed(url: string, listener: FeedListener): (chunk: number) => void {
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  const send = (text: string): void => {
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
  };
  socket.onmessage = async ({ data }: MessageEvent<string | ArrayBuffer>) => {
    try {
      if (data === CAUGHT_UP) listener.caughtUp();
      else if (typeof data === 'string') {
        const note = parseMessage(data);
        if (note) listener.note(note as Note);
      } else {
        const header = new DataView(data);
        await listener.block(header.getUint8(0), header.getUint32(1, true), new Uint8Array(data, BLOCK_HEADER_BYTES));
      }
    } catch (error) {
      listener.problem(`A part of the run could not be read: ${messageOf(error)}`);
    }
    if (typeof data !== 'string') send('+');
  };
  return (chunk) => send(String(chunk));
}
