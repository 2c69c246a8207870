import { InputError } from '../../protocol/errors';
import type { Hello, LogMessage, Note } from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';
import { PROTOCOL_VERSION } from '../../protocol/versions';
import { Block, type PlainBlock } from '../block/block';
import { decodeBlock, type TableFilter } from '../block/codec';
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

/** It is given the notes of each chunk in turn, and says which tables of that chunk's frames are wanted. */
export type ChunkFilter = (notes: Note[]) => TableFilter;

/** Plain data, so that a thread can do the decoding. */
export interface DecodedChunk {
  notes: Note[];
  frames?: PlainBlock;
  place?: Place;
}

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
  decodedElsewhere?: AsyncIterable<DecodedChunk>,
): Promise<Source> {
  const { hello, chunks } = await openRecording(file, codecs, isGrowing);
  const decoded = decodedElsewhere ?? decodeChunks(chunks(), tables);
  return { report: emptyReport('recording'), messages: messagesOfChunks(hello, decoded) };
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
  const messages = messagesOfChunks(hello, decodeChunks(notes(index.places)));
  return { report: emptyReport('recording'), messages, totals: index.contents.totals };
}

export async function* decodeChunks(
  chunks: AsyncIterable<PlacedChunk>,
  tables?: ChunkFilter,
): AsyncGenerator<DecodedChunk> {
  for await (const { notes: texts, block, place } of chunks) {
    const notes = parseNotes(texts).filter(({ type }) => type !== 'hello');
    const wanted = tables?.(notes);
    yield { notes, frames: block && decodeBlock(block, wanted).plain(), place };
  }
}

/** A run's chunks as its messages, in order of time. */
export async function* messagesOfChunks(
  hello: Hello,
  chunks: AsyncIterable<DecodedChunk>,
): AsyncGenerator<LogMessage[]> {
  const order = new TimeOrder();
  yield [hello];
  for await (const { notes, frames } of chunks) yield order.merge(notes, frames ? Block.from(frames).frames() : []);
  yield order.rest();
}
