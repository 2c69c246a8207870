import { MCAP_MAGIC, Opcode } from '@mcap/core';
import type { IndexContents } from '../index/run-index';
import { pack, unpack } from '../pack';
import type { InputFile } from '../source';
import { crc32 } from './checksum';
import { RECORD_HEAD_BYTES, viewOf } from './chunk';
import type { Place } from './format';

/** MCAP leaves this opcode and those above it to applications, and its readers skip them. */
export const INDEX_OPCODE = 0x80;
/** Goes up whenever a page or the totals would come out differently. An index of any other version is not used. */
export const INDEX_VERSION = 2;
/** After the record's head come the version, and the checksum of the rest. */
const CONTENTS_AT = RECORD_HEAD_BYTES + 8;
/** The last summary offset, the footer and the magic. */
const ENDING_BYTES = 26 + 29 + MCAP_MAGIC.length;
const READ_BYTES = 2 ** 20;

/** An index, with what ties it to its file. */
export interface StoredIndex {
  /** It is an index of the bytes up to here, which have the checksum `crc`. */
  dataEnd: number;
  crc: number;
  places: Place[];
  contents: IndexContents;
}

export function indexRecord(index: StoredIndex): Uint8Array {
  const packed = pack(index);
  const record = new Uint8Array(CONTENTS_AT + packed.length);
  const view = viewOf(record);
  record[0] = INDEX_OPCODE;
  view.setBigUint64(1, BigInt(record.length - RECORD_HEAD_BYTES), true);
  view.setUint32(RECORD_HEAD_BYTES, INDEX_VERSION, true);
  view.setUint32(RECORD_HEAD_BYTES + 4, crc32(packed), true);
  record.set(packed, CONTENTS_AT);
  return record;
}

/** A recording's index, if it has one that still fits its every byte. So a damaged file is always read in full. */
export async function readIndex(file: InputFile): Promise<StoredIndex | undefined> {
  if (file.size < ENDING_BYTES) return undefined;
  const ending = await file.read(file.size - ENDING_BYTES, ENDING_BYTES);
  if (!MCAP_MAGIC.every((byte, i) => ending.at(i - MCAP_MAGIC.length) === byte)) return undefined;
  if (ending[0] !== Opcode.SUMMARY_OFFSET || ending[RECORD_HEAD_BYTES] !== INDEX_OPCODE) return undefined;
  const [start, length] = [1, 9].map((at) => Number(viewOf(ending).getBigUint64(RECORD_HEAD_BYTES + at, true)));
  if (length <= CONTENTS_AT || start + length > file.size) return undefined;
  const record = await file.read(start, length);
  const [version, crc] = [0, 4].map((at) => viewOf(record).getUint32(RECORD_HEAD_BYTES + at, true));
  if (version !== INDEX_VERSION || crc !== crc32(record.subarray(CONTENTS_AT))) return undefined;
  const index = unpack<StoredIndex>(record.subarray(CONTENTS_AT));
  return index.dataEnd < start && (await checksumOf(file, index.dataEnd)) === index.crc ? index : undefined;
}

async function checksumOf(file: InputFile, end: number): Promise<number> {
  const readAt = (at: number): Promise<Uint8Array> | undefined =>
    at < end ? file.read(at, Math.min(READ_BYTES, end - at)) : undefined;
  let crc = 0;
  // The next piece is read while this one is summed.
  for (let at = 0, next = readAt(at); next; ) {
    const bytes = await next;
    at += READ_BYTES;
    next = readAt(at);
    crc = crc32(bytes, crc);
  }
  return crc;
}
