import type { Frame, Value } from '../../protocol/frame';
import { type Field, FRAME_TABLE, TABLES, type Table, VALUE_TABLE } from '../../protocol/tables';

/** The rows of one table, for all frames of a block. */
export interface Rows {
  table: Table;
  /** Frame `i` has the rows from `starts[i]` up to `starts[i + 1]`. */
  starts: Uint32Array;
  /** Row after row, each `table.width` numbers. A field that a row lacks is 0. */
  numbers: Float64Array;
}

type Json = Record<string, unknown>;

/** A stretch of frames, about a second long, that needs nothing else to be read. */
export class Block {
  readonly frameCount: number;

  /** `rows` has an entry for each table, in their order. */
  constructor(
    readonly texts: readonly string[],
    readonly rows: readonly Rows[],
  ) {
    this.frameCount = rows[0].starts.length - 1;
  }

  time(index: number): number {
    return this.frameField(index, FRAME_TABLE.field.time) as number;
  }

  frameField(index: number, field: Field): number | undefined {
    const { numbers } = this.rows[0];
    const at = index * FRAME_TABLE.width;
    return numbers[at] & field.bit ? numbers[at + field.column] : undefined;
  }

  frame(index: number): Frame {
    const frame = this.readRow(this.rows[0], index, { type: 'frame' });
    for (let i = 1; i < TABLES.length; i++) {
      const rows = this.rows[i];
      const end = rows.starts[index + 1];
      if (rows.starts[index] === end) continue;
      const list: Json[] = [];
      for (let row = rows.starts[index]; row < end; row++) list.push(this.readRow(rows, row, {}));
      frame[rows.table.list] = rows.table === VALUE_TABLE ? toValues(list) : list;
    }
    return frame as unknown as Frame;
  }

  frames(): Frame[] {
    return Array.from({ length: this.frameCount }, (_, index) => this.frame(index));
  }

  private readRow({ table, numbers }: Rows, row: number, into: Json): Json {
    const start = row * table.width;
    const mask = numbers[start];
    for (const { name, type, width, bit, column } of table.fields) {
      if (bit > mask) break;
      if (!(mask & bit)) continue;
      const at = start + column;
      if (type === 'text') into[name] = this.texts[numbers[at]];
      else if (type === 'flag') into[name] = numbers[at] !== 0;
      else if (width === 1) into[name] = numbers[at];
      else {
        const list = [numbers[at], numbers[at + 1], numbers[at + 2]];
        if (width === 4) list.push(numbers[at + 3]);
        into[name] = list;
      }
    }
    return into;
  }
}

function toValues(rows: Json[]): Record<string, Value> {
  const entries: [string, Value][] = [];
  for (const { name, number, boolean, text, x, y, z, w, continued } of rows) {
    const scalar = (number ?? boolean ?? text) as Value | undefined;
    const value = scalar ?? ([x, y, z, w].filter((part) => part !== undefined) as number[]);
    const last = entries.at(-1)?.[1];
    if (continued && Array.isArray(last) && Array.isArray(value)) last.push(...value);
    else entries.push([name as string, value]);
  }
  return Object.fromEntries(entries);
}
