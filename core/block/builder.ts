import { InputError, overLimit } from '../../protocol/errors';
import type { Frame, Value } from '../../protocol/frame';
import { LIMITS } from '../../protocol/limits';
import { FRAME_TABLE, MAX_ROW_WIDTH, type RowSink, TABLES, type Table, VALUE_TABLE } from '../../protocol/tables';
import { Block } from './block';
import { narrow } from './precision';

/** A block closes at a second, or at these sizes, which bound what reading one can cost. */
const BLOCK_SECONDS = 1;
const BLOCK_FRAMES = 1024;
const BLOCK_NUMBERS = 1 << 20;

class GrowingRows {
  numbers = new Float64Array(0);
  count = 0;
  readonly starts = [0];

  constructor(readonly table: Table) {}

  /** Makes room for more rows, and gives where the first goes. */
  append(rows: number): number {
    const at = this.count * this.table.width;
    this.count += rows;
    const needed = this.count * this.table.width;
    if (needed > this.numbers.length) {
      // Making an array costs more than filling it, so small ones grow in long strides.
      const numbers = new Float64Array(Math.max(512, needed * (needed < 4096 ? 8 : 2)));
      numbers.set(this.numbers);
      this.numbers = numbers;
    }
    return at;
  }
}

const TEXT_FIELDS = TABLES.map(({ fields }) => fields.filter(({ type }) => type === 'text'));
const scratch = new Float64Array(MAX_ROW_WIDTH);

/** Gathers frames into a block, from batches, log frames or other blocks. After an error it must be thrown away. */
export class BlockBuilder implements RowSink {
  frameCount = 0;
  private size = 0;
  private readonly tables = TABLES.map((table) => new GrowingRows(table));
  private readonly texts = new Map<string, number>();
  /** The texts of the block that frames were last copied from, and their numbers here. */
  private copied: { texts: readonly string[]; ids: Int32Array } | undefined;

  /** Whether the block is as large as a block should get. */
  get full(): boolean {
    if (this.frameCount === 0) return false;
    const { numbers } = this.tables[0];
    const { column } = FRAME_TABLE.field.time;
    const seconds = numbers[(this.frameCount - 1) * FRAME_TABLE.width + column] - numbers[column];
    // A sparse log would otherwise get a block for each frame.
    return (
      (seconds >= BLOCK_SECONDS && this.frameCount >= 30) ||
      this.frameCount >= BLOCK_FRAMES ||
      this.size >= BLOCK_NUMBERS
    );
  }

  intern(text: string): number {
    let id = this.texts.get(text);
    if (id === undefined) {
      id = this.texts.size;
      this.texts.set(text, id);
      this.size += text.length;
    }
    return id;
  }

  row(table: Table, row: Float64Array): void {
    const rows = this.tables[table.kind - 1];
    if (rows.count - rows.starts[this.frameCount] >= LIMITS.rowsPerFrame) {
      throw overLimit(`${table.list} in a frame`, LIMITS.rowsPerFrame);
    }
    const at = rows.append(1);
    for (let i = 0; i < table.width; i++) rows.numbers[at + i] = row[i];
    this.size += table.width;
    if (table === VALUE_TABLE) {
      const { column } = VALUE_TABLE.field.number;
      rows.numbers[at + column] = narrow(row[column], 'measure');
    } else if (table === FRAME_TABLE) {
      if (!Number.isFinite(row[FRAME_TABLE.field.time.column])) throw new InputError('time must be a finite number');
      this.endFrame();
    }
  }

  addFrame(frame: Frame): void {
    for (const table of TABLES) {
      const list = frame[table.list as keyof Frame];
      if (table === FRAME_TABLE || !list) continue;
      if (table !== VALUE_TABLE) for (const row of list as object[]) this.addObject(table, row);
      else for (const [name, value] of Object.entries(list)) this.addValue(name, value);
    }
    this.addObject(FRAME_TABLE, frame);
  }

  /** Copies one frame of another block, with `dropped` in place of its own count if given. */
  copyFrame(block: Block, index: number, dropped = 0): void {
    if (this.copied?.texts !== block.texts)
      this.copied = { texts: block.texts, ids: new Int32Array(block.texts.length).fill(-1) };
    const { texts, ids } = this.copied;
    for (let i = 0; i < TABLES.length; i++) {
      const { table, starts, numbers: source } = block.rows[i];
      if (starts[index] === starts[index + 1]) continue;
      const rows = this.tables[i];
      const first = rows.append(starts[index + 1] - starts[index]);
      const end = rows.count * table.width;
      const { numbers } = rows;
      numbers.set(source.subarray(starts[index] * table.width, starts[index + 1] * table.width), first);
      this.size += end - first;
      for (const { bit, column } of TEXT_FIELDS[i]) {
        for (let at = first; at < end; at += table.width) {
          if (!(numbers[at] & bit)) continue;
          const id = numbers[at + column] | 0;
          if (ids[id] < 0) ids[id] = this.intern(texts[id]);
          numbers[at + column] = ids[id];
        }
      }
      if (table === FRAME_TABLE && dropped > 0) {
        numbers[first] |= table.field.dropped.bit;
        numbers[first + table.field.dropped.column] = dropped;
      }
    }
    this.endFrame();
  }

  build(): Block {
    const rows = this.tables.map(({ table, starts, numbers, count }) => ({
      table,
      starts: Uint32Array.from(starts),
      numbers: numbers.subarray(0, count * table.width),
    }));
    return new Block([...this.texts.keys()], rows);
  }

  private endFrame(): void {
    for (const { starts, count } of this.tables) starts.push(count);
    this.frameCount++;
  }

  private addValue(name: string, value: Value): void {
    if (!Array.isArray(value)) {
      this.addObject(VALUE_TABLE, { name, [typeof value === 'string' ? 'text' : typeof value]: value });
      return;
    }
    for (let i = 0; i === 0 || i < value.length; i += 4) {
      const [x, y, z, w] = value.slice(i, i + 4);
      this.addObject(VALUE_TABLE, { name, x, y, z, w, continued: i > 0 ? true : undefined });
    }
  }

  private addObject(table: Table, object: object): void {
    scratch.fill(0, 0, table.width);
    for (const { name, type, width, bit, column } of table.fields) {
      const value = (object as Record<string, Value | undefined>)[name];
      if (value === undefined) continue;
      scratch[0] |= bit;
      if (type === 'text') scratch[column] = this.intern(value as string);
      else if (width === 1) scratch[column] = narrow(Number(value), type);
      else for (let i = 0; i < width; i++) scratch[column + i] = narrow((value as number[])[i], type);
    }
    this.row(table, scratch);
  }
}
