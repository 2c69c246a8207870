import { MCAP_MAGIC, Opcode } from '@mcap/core';
import type { InputFile } from '../source';
import { CHUNK_HEAD_BYTES, type NumberedChunk, RECORD_HEAD_BYTES, recordLength, unpackChunk, viewOf } from './chunk';
import { type Chunk, type Codecs, MAX_CHUNK_BYTES, type Place } from './format';
import type { Head } from './head';
import { hasNotes } from './notes';

/** Where a chunk's record has the name of its compression, after that name's length. */
const SIGNATURE_AT = 37;
const SIGNATURE = [4, 0, 0, 0, 0x7a, 0x73, 0x74, 0x64];
const WINDOW_BYTES = 1 << 20;

export interface PlacedChunk extends Chunk {
  /** Absent on a chunk that is not in the file as it is given here. */
  place?: Place;
}

/** A part of the file that is missing. */
export type Loss = { damagedAt: number } | { cutOff: true };

/**
 * Every whole chunk of a recording, in order. It trusts no index and no length that it cannot check, and after
 * damage it searches for the next chunk, so that a cut or a bad byte costs only the chunk that it is in.
 */
export async function* scanChunks(
  file: InputFile,
  head: Head,
  codecs: Codecs,
  isGrowing = false,
): AsyncGenerator<PlacedChunk | Loss> {
  const read = windowed(file);
  const ending = await file.read(Math.max(0, file.size - MCAP_MAGIC.length), MCAP_MAGIC.length);
  const cutOff = file.size < 2 * MCAP_MAGIC.length || !MCAP_MAGIC.every((byte, i) => ending[i] === byte);
  let sequence = 0;
  let damagedAt: number | undefined;

  // A damaged length in the head, or in an index that was cut short, can point past the start of a chunk.
  const first = Math.min(head.end, (await findChunk(file, 0)) ?? head.end);
  let skippedIndex: number | undefined;
  for (let offset: number | undefined = first; offset !== undefined && offset < file.size; ) {
    const start = await read(offset, CHUNK_HEAD_BYTES);
    const length = chunkLength(start, 0);
    const chunk = length && offset + length <= file.size ? tryUnpack(await read(offset, length), codecs) : undefined;
    if (length && chunk) {
      if (chunk.firstSequence > sequence) yield { damagedAt: damagedAt ?? offset };
      yield { notes: chunk.notes, block: chunk.block, place: { offset, length, hasNotes: hasNotes(chunk.notes) } };
      sequence = chunk.firstSequence + chunk.messageCount;
      damagedAt = undefined;
      skippedIndex = undefined;
      offset += length;
    } else if (start[0] === Opcode.DATA_END && recordLength(start) === 4) {
      // A bookmark can follow a summary that was cut off.
      offset = cutOff ? await findChunk(file, offset) : undefined;
    } else if (isMessageIndex(start) && offset + RECORD_HEAD_BYTES + recordLength(start) < file.size) {
      skippedIndex = offset;
      offset += RECORD_HEAD_BYTES + recordLength(start);
    } else {
      const unfinished = start.length < CHUNK_HEAD_BYTES || offset + (length ?? 0) > file.size || isMessageIndex(start);
      if (!cutOff || !unfinished) damagedAt ??= offset;
      offset = await findChunk(file, (skippedIndex ?? offset) + 1);
      skippedIndex = undefined;
    }
  }
  if (damagedAt !== undefined) yield { damagedAt };
  if (cutOff && !isGrowing) yield { cutOff };
}

function tryUnpack(record: Uint8Array, codecs: Codecs): NumberedChunk | undefined {
  try {
    return unpackChunk(record, codecs);
  } catch {
    return undefined;
  }
}

/** The whole length of the chunk that starts here, if its signature is in place and its two lengths agree. */
function chunkLength(bytes: Uint8Array, at: number): number | undefined {
  if (at + CHUNK_HEAD_BYTES > bytes.length) return undefined;
  if (!SIGNATURE.every((byte, i) => bytes[at + SIGNATURE_AT + i] === byte)) return undefined;
  const length = RECORD_HEAD_BYTES + recordLength(bytes, at);
  const dataLength = Number(viewOf(bytes).getBigUint64(at + CHUNK_HEAD_BYTES - 8, true));
  return length === CHUNK_HEAD_BYTES + dataLength && length <= MAX_CHUNK_BYTES ? length : undefined;
}

/** Its channel and the length of its list come first, which gives a second length to check. */
function isMessageIndex(bytes: Uint8Array): boolean {
  if (bytes[0] !== Opcode.MESSAGE_INDEX || bytes.length < RECORD_HEAD_BYTES + 6) return false;
  return recordLength(bytes) === 6 + viewOf(bytes).getUint32(RECORD_HEAD_BYTES + 2, true);
}

async function findChunk(file: InputFile, from: number): Promise<number | undefined> {
  const step = 1 << 16;
  for (let offset = from; offset < file.size; offset += step) {
    const bytes = await file.read(offset, step + CHUNK_HEAD_BYTES);
    for (let at = 0; at < step && at < bytes.length; at++) {
      if (bytes[at + SIGNATURE_AT] === SIGNATURE[0] && chunkLength(bytes, at)) return offset + at;
    }
  }
  return undefined;
}

/** Reads ahead, since a scan asks for many small pieces in order. */
function windowed(file: InputFile): InputFile['read'] {
  let start = 0;
  let bytes: Uint8Array = new Uint8Array();
  return async (offset, length) => {
    if (offset < start || offset + length > start + bytes.length) {
      start = offset;
      bytes = await file.read(offset, Math.max(length, WINDOW_BYTES));
    }
    return bytes.subarray(offset - start, offset - start + length);
  };
}
