import { McapRecordBuilder, McapStreamReader, Opcode } from '@mcap/core';
import { InputError } from '../../protocol/errors';
import { CHANNELS, type Chunk, COMPRESSION, FRAMES_CHANNEL, MAX_CHUNK_BYTES, NOTES_CHANNEL, type Zstd } from './format';

const channelRecords = new McapRecordBuilder();
for (const channel of CHANNELS) channelRecords.writeChannel(channel);

export interface NumberedChunk extends Chunk {
  /** Messages are numbered through the file, which shows where some are missing. */
  firstSequence: number;
  messageCount: number;
}

/** Opens one chunk record. It throws if the checksum or anything else is wrong. */
export function unpackChunk(record: Uint8Array, zstd: Zstd): NumberedChunk {
  const reader = new McapStreamReader({
    noMagicPrefix: true,
    decompressHandlers: {
      [COMPRESSION]: (bytes, size) => {
        if (size > MAX_CHUNK_BYTES) throw new InputError('a chunk is over the size limit');
        return zstd.decompress(bytes, Number(size));
      },
    },
  });
  reader.append(channelRecords.buffer);
  reader.append(Uint8Array.of(Opcode.CHUNK));
  reader.append(record.subarray(1));
  const chunk: NumberedChunk = { notes: [], firstSequence: 0, messageCount: 0 };
  const utf8 = new TextDecoder();
  for (let message = reader.nextRecord(); message; message = reader.nextRecord()) {
    if (message.type !== 'Message') continue;
    if (chunk.messageCount++ === 0) chunk.firstSequence = message.sequence;
    if (message.channelId === NOTES_CHANNEL.id) chunk.notes.push(utf8.decode(message.data));
    else if (message.channelId === FRAMES_CHANNEL.id) chunk.block = message.data;
  }
  if (chunk.messageCount === 0) throw new InputError('a chunk is empty');
  return chunk;
}
