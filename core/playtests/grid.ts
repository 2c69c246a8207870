import { entry } from '../maps';

/** The time that was spent in one square of a map, at one height. */
export interface Cell {
  column: number;
  row: number;
  /** In metres. */
  height: number;
  seconds: number;
  /** Of those, the seconds in which the player stood, and was not jumping, falling or climbing. */
  stood: number;
}

/** Metres. It is about the room that a camera takes. */
export const FINEST_CELL = 0.5;
/** Metres. It is a fifth of the lowest storey. */
export const HEIGHT_STEP = 0.5;
/** Past so many cells they double in size, so a grid takes a few megabytes however many runs are added to it. */
const MOST_CELLS = 40_000;
/** Metres. Places that larger cells still do not bring together are those of a camera that has flown off. */
const COARSEST_CELL = 1024;

/** The time spent in each part of a level. The size of a cell is a power of two, so that any two grids add up exactly. */
export class Grid {
  private byKey = new Map<string, Cell>();

  constructor(public size = FINEST_CELL) {}

  get cells(): Cell[] {
    return [...this.byKey.values()];
  }

  /** `size` is that of the cells given. */
  add(cells: Iterable<Cell>, size: number): this {
    if (size > this.size) this.coarsen(size);
    for (const cell of cells) this.put(cell, size);
    while (this.byKey.size > MOST_CELLS && this.size < COARSEST_CELL) this.coarsen(2 * this.size);
    return this;
  }

  private put(cell: Cell, size: number): void {
    const [column, row] = [cell.column, cell.row].map((index) => Math.floor((index * size) / this.size));
    const { height } = cell;
    const sum = entry(this.byKey, `${column} ${row} ${height}`, () => ({ column, row, height, seconds: 0, stood: 0 }));
    sum.seconds += cell.seconds;
    sum.stood += cell.stood;
  }

  private coarsen(size: number): void {
    const { cells, size: before } = this;
    [this.byKey, this.size] = [new Map(), size];
    for (const cell of cells) this.put(cell, before);
  }
}
