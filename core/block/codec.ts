import { InputError } from '../../protocol/errors';
import { LIMITS } from '../../protocol/limits';
import { FRAME_TABLE, requiredMask, TABLES, type Table, tableOfKind } from '../../protocol/tables';
import { Block, type Rows } from './block';
import { ByteReader, ByteWriter, malformed } from './bytes';
import { columnDecoder, encodeColumn } from './column';

/**
 * A block as bytes; `core/recording/FORMAT.md` gives the layout. Rows are sorted into tracks, such as "the third ray named
 * sight", since it is along a track that numbers change smoothly.
 */

const BLOCK_VERSION = 1;
/** More than a full block and a frame at every limit. */
const MAX_NUMBERS = 1 << 22;
const MAX_FRAMES = 1 << 16;

const utf8Encoder = new TextEncoder();
const utf8Decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function encodeBlock(block: Block): Uint8Array {
  const out = new ByteWriter();
  out.varint(BLOCK_VERSION);
  out.varint(block.frameCount);
  out.varint(block.texts.length);
  for (const text of block.texts) out.section(utf8Encoder.encode(text));
  for (const rows of block.rows) {
    if (rows.numbers.length === 0) continue;
    const layout = new ByteWriter();
    const sizes = new ByteWriter();
    const data = new ByteWriter();
    const { numbers, table } = rows;
    const tracks = writeLayout(rows, block.texts.length, layout);
    const values = new Float64Array(numbers.length / table.width);
    forEachColumn(table, numbers, tracks, (places, column) => {
      for (let i = 0; i < places.length; i++) values[i] = numbers[places[i] + column];
      encodeColumn(values, places.length, sizes, data);
    });
    out.varint(table.kind);
    for (const section of [layout, sizes, data]) out.section(section.written());
  }
  return out.written().slice();
}

/** `texts` are all the names and words in the block. */
export type TableFilter = (table: Table, texts: string[]) => boolean;

/** With `wanted`, the other tables are left empty, at no cost. */
export function decodeBlock(bytes: Uint8Array, wanted?: TableFilter): Block {
  const input = new ByteReader(bytes);
  const version = input.varint();
  if (version > BLOCK_VERSION) throw new InputError(`a block of frames is version ${version}: upgrade Camscope`);
  const frameCount = input.count();
  if (frameCount > MAX_FRAMES) throw malformed();
  const texts = Array.from({ length: input.count() }, () => utf8Decoder.decode(input.section()));
  const empty = { starts: new Uint32Array(frameCount + 1), numbers: new Float64Array(0) };
  const all: Rows[] = TABLES.map((table) => ({ table, ...empty }));
  let room = MAX_NUMBERS;
  while (input.remaining > 0) {
    const table = tableOfKind(input.varint());
    const [layout, sizes, data] = [input.section(), input.section(), input.section()].map((b) => new ByteReader(b));
    if (!table || (table !== FRAME_TABLE && wanted?.(table, texts) === false)) continue;
    const { starts, tracks } = readLayout(layout, frameCount, table.width, room);
    const numbers = new Float64Array(starts[frameCount] * table.width);
    room -= numbers.length;
    forEachColumn(table, numbers, tracks, columnDecoder(numbers, sizes, data));
    all[table.kind - 1] = { table, starts, numbers };
    checkRows(all[table.kind - 1], texts.length);
  }
  const block = new Block(texts, all);
  for (let i = 0; i < frameCount; i++) {
    if (all[0].starts[i + 1] !== i + 1 || !Number.isFinite(block.time(i))) throw malformed();
  }
  return block;
}

/** A track is a list of where its rows start in the table's numbers. */
type Track = number[];

/** Visits the masks of each track, then each field of each track, over the rows that have that field. */
function forEachColumn(
  table: Table,
  numbers: Float64Array,
  tracks: Track[],
  visit: (places: Track, column: number) => void,
): void {
  /** The fields that some rows of each track have, and those that all have. */
  const inSome = new Int32Array(tracks.length);
  const inAll = new Int32Array(tracks.length).fill(-1);
  for (const [index, track] of tracks.entries()) {
    visit(track, 0);
    for (let i = 0; i < track.length; i++) {
      inSome[index] |= numbers[track[i]];
      inAll[index] &= numbers[track[i]];
    }
  }
  for (const { bit, column, width } of table.fields) {
    for (let index = 0; index < tracks.length; index++) {
      if (!(inSome[index] & bit)) continue;
      const places = inAll[index] & bit ? tracks[index] : tracks[index].filter((at) => numbers[at] & bit);
      for (let part = 0; part < width; part++) visit(places, column + part);
    }
  }
}

function writeLayout({ table, starts, numbers }: Rows, textCount: number, layout: ByteWriter): Track[] {
  const keyColumns = table.fields.filter((field) => field.required && field.type === 'text').map((f) => f.column);
  /** For each name, its tracks, and how many of them the frame that last had it has used. */
  const byName = new Map<number, { frame: number; used: number; tracks: number[] }>();
  const tracks: Track[] = [];
  for (let frame = 0; frame + 1 < starts.length; frame++) {
    layout.varint(starts[frame + 1] - starts[frame]);
    let expected = 0;
    for (let row = starts[frame] * table.width; row < starts[frame + 1] * table.width; row += table.width) {
      let key = 0;
      for (const column of keyColumns) key = key * textCount + numbers[row + column];
      let named = byName.get(key);
      if (!named) {
        named = { frame, used: 0, tracks: [] };
        byName.set(key, named);
      }
      if (named.frame !== frame) named.used = 0;
      named.frame = frame;
      if (named.used === named.tracks.length) named.tracks.push(tracks.push([]) - 1);
      const track = named.tracks[named.used++];
      tracks[track].push(row);
      layout.varint(track === expected ? 0 : track + 1);
      expected = track + 1;
    }
  }
  return tracks;
}

function readLayout(
  layout: ByteReader,
  frameCount: number,
  width: number,
  room: number,
): { starts: Uint32Array; tracks: Track[] } {
  const starts = new Uint32Array(frameCount + 1);
  const tracks: Track[] = [];
  for (let frame = 0; frame < frameCount; frame++) {
    const count = layout.count();
    starts[frame + 1] = starts[frame] + count;
    if (count > LIMITS.rowsPerFrame || starts[frame + 1] * width > room) throw malformed();
    let track = -1;
    for (let row = starts[frame]; row < starts[frame + 1]; row++) {
      const code = layout.varint();
      track = code === 0 ? track + 1 : code - 1;
      if (track > tracks.length) throw malformed();
      if (track === tracks.length) tracks.push([]);
      tracks[track].push(row * width);
    }
  }
  return { starts, tracks };
}

function checkRows({ table, numbers }: Rows, textCount: number): void {
  const required = requiredMask(table);
  const known = (1 << table.fields.length) - 1;
  for (let at = 0; at < numbers.length; at += table.width) {
    numbers[at] &= known;
    if ((numbers[at] & required) !== required) throw malformed();
  }
  for (const { column } of table.fields.filter(({ type }) => type === 'text')) {
    for (let at = column; at < numbers.length; at += table.width) {
      const id = numbers[at];
      if (id !== id >>> 0 || id >= textCount) throw malformed();
    }
  }
}
