import { Opcode } from '@mcap/core';
import { InputError } from '../../protocol/errors';
import { crc32 } from './checksum';
import { type Chunk, type Codecs, FRAMES_CHANNEL, MAX_CHUNK_BYTES, NOTES_CHANNEL } from './format';

/** An opcode and a length. */
export const RECORD_HEAD_BYTES = 9;
/** A chunk's record up to its compressed data. */
export const CHUNK_HEAD_BYTES = 53;
const SIZE_AT = 25;
const CRC_AT = 33;
/** A message's channel, its number and its two times. */
const MESSAGE_HEAD_BYTES = 22;
const utf8 = new TextDecoder();

export interface NumberedChunk extends Chunk {
  /** Messages are numbered through the file, which shows where some are missing. */
  firstSequence: number;
  messageCount: number;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Without its head. NaN if the bytes end before they say. */
export function recordLength(bytes: Uint8Array, at = 0): number {
  return bytes.length < at + RECORD_HEAD_BYTES ? Number.NaN : Number(viewOf(bytes).getBigUint64(at + 1, true));
}

/** Opens one chunk record. It throws if the checksum or anything else is wrong. */
export function unpackChunk(record: Uint8Array, codecs: Codecs): NumberedChunk {
  const size = Number(viewOf(record).getBigUint64(SIZE_AT, true));
  if (size > MAX_CHUNK_BYTES) throw new InputError('a chunk is over the size limit');
  const bytes = codecs.decompress(record.subarray(CHUNK_HEAD_BYTES), size);
  // MCAP's own readers take a checksum of 0 for none, which would let a run of zeros through.
  if (crc32(bytes) !== viewOf(record).getUint32(CRC_AT, true)) throw new InputError('a chunk is damaged');
  const chunk: NumberedChunk = { notes: [], firstSequence: 0, messageCount: 0 };
  for (let at = 0, end = 0; at < bytes.length; at = end) {
    end = at + RECORD_HEAD_BYTES + recordLength(bytes, at);
    if (bytes[at] !== Opcode.MESSAGE) continue;
    const message = bytes.subarray(at + RECORD_HEAD_BYTES, end);
    const channel = viewOf(message).getUint16(0, true);
    if (chunk.messageCount++ === 0) chunk.firstSequence = viewOf(message).getUint32(2, true);
    if (channel === NOTES_CHANNEL.id) chunk.notes.push(utf8.decode(message.subarray(MESSAGE_HEAD_BYTES)));
    else if (channel === FRAMES_CHANNEL.id) chunk.block = message.subarray(MESSAGE_HEAD_BYTES);
  }
  if (chunk.messageCount === 0) throw new InputError('a chunk is empty');
  return chunk;
}
