import { InputError } from '../../protocol/errors';
import type { Hello, LogMessage, Note } from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';
import type { Table } from '../../protocol/tables';
import { PROTOCOL_VERSION } from '../../protocol/versions';
import { decodeBlock } from '../block/codec';
import { TimeOrder } from '../model/order';
import { emptyReport, type InputFile, type Source } from '../source';
import { unpackChunk } from './chunk';
import type { Chunk, Codecs, Place } from './format';
import { readHead } from './head';
import { readIndex } from './index-record';
import { notingLosses } from './losses';
import { parseNotes } from './notes';
import { type PlacedChunk, scanChunks } from './scan';

export interface OpenRecording {
  hello: Hello;
  /** Each call scans the file anew. */
  chunks(): AsyncGenerator<PlacedChunk>;
}

/** `notes` are those that come with the frames. */
export type ChunkFilter = (table: Table, notes: Note[]) => boolean;

export interface ReadOptions {
  /** Frames may lack the other tables, where that makes reading quicker. */
  tables?: ChunkFilter;
  /** The recording is still being written, so it is not cut off for having no end yet. */
  isGrowing?: boolean;
}

export async function openRecording(file: InputFile, codecs: Codecs, isGrowing = false): Promise<OpenRecording> {
  const head = await readHead(file);
  const chunks = (): AsyncGenerator<PlacedChunk> => notingLosses(scanChunks(file, head, codecs, isGrowing));
  let first: Chunk | undefined;
  for await (const found of scanChunks(file, head, codecs)) {
    if ('notes' in found) first = found;
    if (first) break;
  }
  // The copy in the first chunk comes first, as that one has a checksum.
  const hello = parseNotes(first?.notes.slice(0, 1) ?? []).find((note) => note.type === 'hello') ?? head.hello;
  if (!hello && !first) throw new InputError('the recording is cut off or damaged before its first frame');
  return {
    chunks,
    hello: hello ?? { type: 'hello', protocol: PROTOCOL_VERSION, name: file.name, space: DEFAULT_SPACE },
  };
}

export async function readRecording(
  file: InputFile,
  codecs: Codecs,
  { tables, isGrowing }: ReadOptions = {},
): Promise<Source> {
  const { hello, chunks } = await openRecording(file, codecs, isGrowing);
  return { report: emptyReport('recording'), messages: messagesOfChunks(hello, chunks(), tables) };
}

/** A recording's notes, and the totals of its frames in place of them. Nothing, if it has no index that fits. */
export async function readIndexed(file: InputFile, codecs: Codecs): Promise<Source | undefined> {
  const [{ hello }, index] = await Promise.all([openRecording(file, codecs), readIndex(file)]);
  if (!index) return undefined;
  async function* notes(places: Place[]): AsyncGenerator<Chunk> {
    for (const { offset, length, hasNotes } of places) {
      if (hasNotes) yield { notes: unpackChunk(await file.read(offset, length), codecs).notes };
    }
  }
  const messages = messagesOfChunks(hello, notes(index.places));
  return { report: emptyReport('recording'), messages, totals: index.contents.totals };
}

/** A run's chunks as its messages, in order of time. */
export async function* messagesOfChunks(
  hello: Hello,
  chunks: AsyncIterable<Chunk>,
  wanted?: ChunkFilter,
): AsyncGenerator<LogMessage[]> {
  const order = new TimeOrder();
  yield [hello];
  for await (const chunk of chunks) {
    const notes = parseNotes(chunk.notes).filter(({ type }) => type !== 'hello');
    const block = chunk.block && decodeBlock(chunk.block, (table) => wanted?.(table, notes) ?? true);
    yield order.merge(notes, block?.frames() ?? []);
  }
  yield order.rest();
}
