import { basename } from 'node:path';
import { detectFormat } from '../../core/import/detect';
import { readLog } from '../../core/import/log';
import { type ImportOptions, importOptionsSchema } from '../../core/import/options';
import type { InputFile, Source } from '../../core/source';
import { InputError } from '../../protocol/errors';
import type { LogMessage } from '../../protocol/messages';
import { validate } from '../../protocol/parse';
import { diskFile, inFile } from './disk-file';

/** For file dialogs, without dots. A file with any other extension is still tried, by its content. */
export const OPEN_EXTENSIONS = ['mcap', 'camscope', 'jsonl', 'ndjson', 'csv', 'tsv', 'txt', 'tum', 'glb', 'gltf'];

export interface OpenOptions extends ImportOptions {
  /** The path of a glTF file, to add as the backdrop. */
  level?: string;
  /** The file's real name, when the path is that of a temporary copy. */
  name?: string;
  /** Called while the messages are read, with a fraction that never falls and ends at 1. */
  onProgress?(fraction: number): void;
  signal?: AbortSignal;
}

/**
 * Opens a file of any format. Bad input throws an `InputError` that names the file, here or while the messages are
 * read. The file must stay in place until they have been.
 */
export async function openFile(path: string, options: OpenOptions = {}): Promise<Source> {
  const importOptions = validate(importOptionsSchema, options, 'option');
  const name = options.name ?? basename(path);
  try {
    const file = new WatchedFile(await diskFile(path, name), options.signal);
    const source = await readAny(file, importOptions);
    return { report: source.report, messages: watched(source, file, options) };
  } catch (error) {
    throw inFile(options.name ?? path, error);
  }
}

async function readAny(file: InputFile, options: ImportOptions): Promise<Source> {
  const format = await detectFormat(file);
  if (format === 'log') return readLog(file, options);
  throw new InputError(`no reader for the format "${format}"`);
}

/** Knows how far reading has come, and stops it on a signal. */
class WatchedFile implements InputFile {
  readonly name: string;
  readonly size: number;
  position = 0;

  constructor(
    private readonly file: InputFile,
    private readonly signal?: AbortSignal,
  ) {
    this.name = file.name;
    this.size = file.size;
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    this.signal?.throwIfAborted();
    const bytes = await this.file.read(offset, length);
    this.position = offset + bytes.length;
    return bytes;
  }
}

async function* watched(source: Source, file: WatchedFile, options: OpenOptions): AsyncGenerator<LogMessage[]> {
  let fraction = 0;
  try {
    for await (const group of source.messages) {
      options.signal?.throwIfAborted();
      // A reader that looks at the file's end first has not finished.
      if (file.position < file.size && file.position / file.size > fraction) {
        fraction = file.position / file.size;
        options.onProgress?.(fraction);
      }
      yield group;
    }
  } catch (error) {
    throw inFile(file.name, error);
  }
  options.onProgress?.(1);
}
