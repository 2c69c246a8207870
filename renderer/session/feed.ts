import { BLOCK_HEADER_BYTES, CAUGHT_UP } from '../../core/viewer-protocol';
import { messageOf } from '../../protocol/errors';
import type { Note } from '../../protocol/messages';
import { parseMessage } from '../../protocol/parse';

export interface FeedListener {
  note(note: Note): void;
  /** `bytes` is empty when a fetched chunk is gone. */
  block(kind: number, chunk: number, bytes: Uint8Array<ArrayBuffer>): void;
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
  socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
    try {
      if (data === CAUGHT_UP) listener.caughtUp();
      else if (typeof data === 'string') {
        const note = parseMessage(data);
        if (note) listener.note(note as Note);
      } else {
        send('+');
        const header = new DataView(data);
        listener.block(header.getUint8(0), header.getUint32(1, true), new Uint8Array(data, BLOCK_HEADER_BYTES));
      }
    } catch (error) {
      listener.problem(`A part of the run could not be read: ${messageOf(error)}`);
    }
  };
  return (chunk) => send(String(chunk));
}
