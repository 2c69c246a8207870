import { access, appendFile, constants, copyFile, realpath, rename, rm, truncate } from 'node:fs/promises';
import { McapIndexedReader, Opcode } from '@mcap/core';
import { RECORD_HEAD_BYTES, recordLength } from '../../core/recording/chunk';
import type { Codecs } from '../../core/recording/format';
import { readIndex } from '../../core/recording/index-record';
import { RecordingWriter, type Summary } from '../../core/recording/writer';
import type { InputFile } from '../../core/source';
import { diskFile } from './disk-file';
import { temporaryBeside } from './temporary';

/** Adds a note to a recording, in a chunk after its last. Every chunk stays where it was, and so does its index. */
export async function appendNote(givenPath: string, json: string, codecs: Codecs): Promise<void> {
  const path = await realpath(givenPath);
  await access(path, constants.W_OK);
  const file = await diskFile(path);
  const writer = new RecordingWriter(codecs);
  const summary = await summaryOf(file);
  // A file that was cut off gets no end, so that it still says so.
  if (!summary) return appendFile(path, writer.chunk({ notes: [json] }), { flush: true });
  const index = await readIndex(file);
  writer.resume(summary.dataEnd, summary, index);
  await replaceEnd(
    path,
    summary.dataEnd,
    Buffer.concat([writer.chunk({ notes: [json] }), writer.finish(index?.contents)]),
  );
}

/** Nothing unless the data truly ends where it says, since a damaged summary must not cost a chunk. */
async function summaryOf(file: InputFile): Promise<(Summary & { dataEnd: number }) | undefined> {
  const readable = {
    size: async () => BigInt(file.size),
    read: (offset: bigint, size: bigint) => file.read(Number(offset), Number(size)),
  };
  const reader = await McapIndexedReader.Initialize({ readable }).catch(() => undefined);
  const last = reader?.chunkIndexes.at(-1);
  if (!reader || !last) return undefined;
  const dataEnd = Number(last.chunkStartOffset + last.chunkLength + last.messageIndexLength);
  const record = await file.read(dataEnd, RECORD_HEAD_BYTES);
  if (record[0] !== Opcode.DATA_END || recordLength(record) !== 4) return undefined;
  const { chunkIndexes, metadataIndexes, statistics } = reader;
  return { dataEnd, chunkIndexes, metadataIndexes, messageCounts: statistics?.channelMessageCounts ?? new Map() };
}

/** The work is done on a copy, which then takes the file's place. */
async function replaceEnd(path: string, from: number, bytes: Uint8Array): Promise<void> {
  const temporary = temporaryBeside(path);
  try {
    await copyFile(path, temporary, constants.COPYFILE_FICLONE);
    await truncate(temporary, from);
    await appendFile(temporary, bytes, { flush: true });
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}
