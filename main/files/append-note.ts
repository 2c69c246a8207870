import { access, constants, copyFile, open, realpath, rename, rm } from 'node:fs/promises';
import { McapIndexedReader } from '@mcap/core';
import type { Zstd } from '../../core/recording/format';
import { RecordingWriter } from '../../core/recording/writer';
import { diskFile, inFile } from './disk-file';
import { temporaryBeside } from './temporary';

/**
 * Adds a note to a recording that is not being written, in a chunk after its last. The work is done on a copy, which
 * then takes the file's place. Every chunk stays where it was, and a file that was cut off still says so.
 */
export async function appendNote(givenPath: string, json: string, zstd: Zstd): Promise<void> {
  let temporary: string | undefined;
  try {
    const path = await realpath(givenPath);
    await access(path, constants.W_OK);
    const file = await diskFile(path);
    const readable = {
      size: async () => BigInt(file.size),
      read: (offset: bigint, size: bigint) => file.read(Number(offset), Number(size)),
    };
    const summary = await McapIndexedReader.Initialize({ readable }).catch(() => undefined);
    const last = summary?.chunkIndexes.at(-1);
    const end = last ? Number(last.chunkStartOffset + last.chunkLength + last.messageIndexLength) : file.size;
    const writer = new RecordingWriter(zstd);
    if (summary && last) {
      const { chunkIndexes, metadataIndexes, statistics } = summary;
      writer.resume(end, {
        chunkIndexes,
        metadataIndexes,
        messageCounts: statistics?.channelMessageCounts ?? new Map(),
      });
    }
    const tail = Buffer.concat([writer.chunk({ notes: [json] }, 0).bytes, ...(last ? writer.finish() : [])]);

    temporary = temporaryBeside(path);
    await copyFile(path, temporary, constants.COPYFILE_FICLONE);
    const handle = await open(temporary, 'r+');
    try {
      await handle.truncate(end);
      await handle.write(tail, 0, tail.length, end);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(temporary, path);
  } catch (error) {
    throw inFile(`the bookmark could not be kept in ${givenPath}`, error);
  } finally {
    if (temporary) await rm(temporary, { force: true });
  }
}
