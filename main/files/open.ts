import { basename } from 'node:path';
import { readCsv } from '../../core/import/csv';
import { detectFormat } from '../../core/import/detect';
import { readFlight } from '../../core/import/flight';
import { readLog } from '../../core/import/log';
import { type ImportOptions, importOptionsSchema } from '../../core/import/options';
import { givesSpace, OWN_SPACE } from '../../core/import/reading';
import { type DecodedChunk, type ReadOptions, readIndexed, readRecording } from '../../core/recording/read';
import { type InputFile, notingGaps, type Source } from '../../core/source';
import { InputError } from '../../protocol/errors';
import type { LogMessage } from '../../protocol/messages';
import { validate } from '../../protocol/parse';
import { loadCodecs } from './codecs';
import { diskFile, inFile } from './disk-file';
import { gltfHost } from './gltf-host';

/** For file dialogs, without dots. A file with any other extension is still tried, by its content. */
export const OPEN_EXTENSIONS = ['mcap', 'camscope', 'jsonl', 'ndjson', 'csv', 'tsv', 'txt', 'tum', 'glb', 'gltf'];

/** Starting a thread costs about as much as decoding this much of a recording. */
const DECODED_HERE_BYTES = 8 * 2 ** 20;

export interface OpenOptions extends ImportOptions, ReadOptions {
  /** The path of a glTF file, to add as the backdrop. */
  level?: string;
  /** The file's real name, when the path is that of a temporary copy. */
  name?: string;
  /** Called while the messages are read, with a fraction that never falls and ends at 1. */
  onProgress?(fraction: number): void;
  signal?: AbortSignal;
  /** The frames may be left out, if the source has their `totals`. */
  totalsOnly?: boolean;
  /** For a long recording, which is then decoded while its frames are being used. */
  decodeElsewhere?(path: string): AsyncIterable<DecodedChunk>;
}

/**
 * Opens a file of any format. Bad input throws an `InputError` that names the file, here or while the messages are
 * read. The file must stay in place until they have been.
 */
export async function openFile(path: string, options: OpenOptions = {}): Promise<Source> {
  const importOptions = validate(importOptionsSchema, options, 'option');
  const name = options.name ?? basename(path);
  const { level, signal } = options;
  const { file, source } = await naming(options.name ?? path, async () => {
    const file = new WatchedFile(await diskFile(path, name), signal);
    return { file, source: await readAny(file, path, importOptions, options) };
  });
  const whole =
    level === undefined ? source : await naming(level, () => addLevel(source, level, importOptions, signal));
  return { ...whole, messages: watched(whole, file, options.name ?? path, options) };
}

async function naming<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw inFile(name, error);
  }
}

async function readAny(file: WatchedFile, path: string, options: ImportOptions, how: OpenOptions): Promise<Source> {
  switch (await detectFormat(file)) {
    case 'recording': {
      const codecs = await loadCodecs();
      const indexed = how.totalsOnly && how.level === undefined ? await readIndexed(file, codecs) : undefined;
      const elsewhere = file.size > DECODED_HERE_BYTES ? how.decodeElsewhere?.(path) : undefined;
      const source = indexed ?? (await readRecording(file, codecs, how, elsewhere && file.follow(elsewhere)));
      if (givesSpace(options)) source.report.warnings.push(OWN_SPACE);
      return source;
    }
    case 'flight':
      return readFlight(file, options);
    case 'log':
      return readLog(file, options);
    case 'table':
      return readCsv(file, options);
    case 'gltf':
      // Loaded on demand: its libraries would slow the start of every command.
      return (await import('../../core/import/gltf')).readGltf(file, gltfHost(path), options);
  }
}

async function addLevel(source: Source, path: string, options: ImportOptions, signal?: AbortSignal): Promise<Source> {
  const file = new WatchedFile(await diskFile(path), signal);
  if ((await detectFormat(file)) !== 'gltf') throw new InputError('a level must be a glTF file (.glb or .gltf)');
  const { readBackdrop, withBackdrop } = await import('../../core/import/gltf/backdrop');
  return withBackdrop(source, await readBackdrop(file, gltfHost(path)), file, options);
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

  /** For chunks of it that are read elsewhere. */
  async *follow(chunks: AsyncIterable<DecodedChunk>): AsyncGenerator<DecodedChunk> {
    for await (const chunk of chunks) {
      this.position = chunk.place?.offset ?? this.position;
      yield chunk;
    }
  }
}

async function* watched(
  source: Source,
  file: WatchedFile,
  label: string,
  options: OpenOptions,
): AsyncGenerator<LogMessage[]> {
  let fraction = 0;
  try {
    for await (const group of notingGaps(source)) {
      options.signal?.throwIfAborted();
      // A reader that looks at the file's end first has not finished.
      if (file.position < file.size && file.position / file.size > fraction) {
        fraction = file.position / file.size;
        options.onProgress?.(fraction);
      }
      yield group;
    }
  } catch (error) {
    throw inFile(label, error);
  }
  options.onProgress?.(1);
}
