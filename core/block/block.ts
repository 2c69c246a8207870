import type { Frame } from '../../protocol/frame';
import { type Field, FRAME_TABLE, TABLES, type Table, VALUE_TABLE } from '../../protocol/tables';
import { readerOf, readFrameRow, readValues } from './row-objects';

/** The rows of one table, for all frames of a block. */
export interface Rows {
  table: Table;
  /** Frame `i` has the rows from `starts[i]` up to `starts[i + 1]`. */
  starts: Uint32Array;
  /** Row after row, each `table.width` numbers. A field that a row lacks is 0. */
  numbers: Float64Array;
}

/** A block as it passes between threads. */
export interface PlainBlock {
  texts: readonly string[];
  rows: Omit<Rows, 'table'>[];
}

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

  static from({ texts, rows }: PlainBlock): Block {
    return new Block(
      texts,
      rows.map((each, i) => ({ ...each, table: TABLES[i] })),
    );
  }

  plain(): PlainBlock {
    return { texts: this.texts, rows: this.rows.map(({ starts, numbers }) => ({ starts, numbers })) };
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
    const { texts } = this;
    const frame = readFrameRow(this.rows[0].numbers, index * FRAME_TABLE.width, texts);
    for (let i = 1; i < TABLES.length; i++) {
      const { table, starts, numbers } = this.rows[i];
      const first = starts[index];
      const end = starts[index + 1];
      if (first === end) continue;
      if (table === VALUE_TABLE) frame.values = readValues(numbers, first, end, texts);
      else {
        const read = readerOf(table);
        const list = new Array<object>(end - first);
        for (let row = 0; row < list.length; row++) {
          list[row] = read(numbers, (first + row) * table.width, texts, table, row > 0 ? list[row - 1] : undefined);
        }
        (frame as unknown as Record<string, object[]>)[table.list] = list;
      }
    }
    return frame;
  }

  frames(first = 0): Frame[] {
    return Array.from({ length: this.frameCount - first }, (_, index) => this.frame(first + index));
  }
}
