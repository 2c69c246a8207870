import type { Vec3 } from '../../../protocol/frame';
import { sum } from '../../math/statistics';
import { cross, distance, length } from '../../math/vector';
import type { Column, Roles } from './columns';
import type { Role } from './names';
import { numberReader } from './numbers';

/** Finds the parts of a pose by their numbers, where names do not tell. */

export const MATRIX: Role[] = ['r11', 'r12', 'r13', 'r21', 'r22', 'r23', 'r31', 'r32', 'r33'];

/** Where the cells of a rotation, row by row, and of a position lie among a matrix's columns, and which are always 0. */
const MATRIX_SHAPES = [
  { rotation: [0, 1, 2, 4, 5, 6, 8, 9, 10], position: [3, 7, 11], zeros: [12, 13, 14] },
  { rotation: [0, 4, 8, 1, 5, 9, 2, 6, 10], position: [12, 13, 14], zeros: [3, 7, 11] },
  { rotation: [0, 1, 2, 4, 5, 6, 8, 9, 10], position: [3, 7, 11], zeros: [] },
  { rotation: [0, 1, 2, 3, 4, 5, 6, 7, 8], position: [], zeros: [] },
];
/** How far from unit length a rotation is that was written with two decimals. */
const ROUNDING = 0.02;
/** The share of rows that must fit. A tracker that is lost writes zeros. */
const MOST = 0.8;
/** Rows that are looked at, from all over the sample. */
const ROWS = 50;

/** A time, a position and a quaternion. */
const POSE_COLUMNS = 8;

const readNumber = numberReader();

/** At most `count` of these, evenly spread. */
export function thinned<Item>(items: Item[], count: number): Item[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, i) => i % stride === 0);
}

export class Shapes {
  private readonly rows: number[][];

  constructor(
    private readonly columns: Column[],
    sample: string[][],
  ) {
    // The last row may have been cut off.
    const whole = Number(sample.at(-1)?.length) < sample[0]?.length ? sample.slice(0, -1) : sample;
    this.rows = thinned(whole, ROWS).map((cells) => cells.map((cell) => readNumber(cell) ?? Number.NaN));
  }

  isNumeric({ index }: Column): boolean {
    return this.holds((row) => Number.isFinite(row[index]));
  }

  /** A rotation matrix among the free columns, and the position that is a part of it, if there is one. */
  matrix(free: Column[]): { rotation: Roles; position: Roles } | undefined {
    const isFree = new Set(free.map(({ index }) => index));
    for (const { rotation, position, zeros } of MATRIX_SHAPES) {
      const start = free.find(
        ({ index }) =>
          rotation.every((cell) => isFree.has(index + cell)) &&
          position.every((cell) => this.columns[index + cell]) &&
          this.holds((row) => zeros.every((cell) => row[index + cell] === 0)) &&
          this.holds((row) => isRotation(rotation.map((cell) => row[index + cell]))),
      );
      const at = (cells: number[]): Column[] => cells.map((cell) => this.columns[(start?.index ?? 0) + cell]);
      if (start) return { rotation: inTurn(MATRIX, at(rotation)), position: inTurn(['x', 'y', 'z'], at(position)) };
    }
    return undefined;
  }

  isUnit(parts: Column[]): boolean {
    return this.holds((row) => offUnit(parts, row) < ROUNDING);
  }

  /** Four of these in a row that make a quaternion: those nearest to unit length, and of equals, the first after a position. */
  quaternion(columns: Column[]): Column[] | undefined {
    const fits = columns.slice(3).flatMap((_, start) => {
      const four = columns.slice(start, start + 4);
      if (!this.isUnit(four)) return [];
      const steady = four.filter(({ index }) => this.rows.every((row) => row[index] === this.rows[0][index]));
      // A direction beside a 0 has unit length too, as has the last row of a matrix.
      if (steady.length === 1 || (steady.length === 4 && columns.length > POSE_COLUMNS)) return [];
      return { four, start, error: sum(this.rows.map((row) => Math.min(offUnit(four, row) || 0, ROUNDING))) };
    });
    return fits.sort((a, b) => a.error - b.error || Number(a.start < 3) - Number(b.start < 3))[0]?.four;
  }

  private holds(test: (row: number[]) => boolean): boolean {
    return this.rows.length > 0 && this.rows.filter(test).length >= MOST * this.rows.length;
  }
}

/** Gives each role its column, for as long as there are columns. */
export function inTurn(roles: readonly Role[], columns: Column[]): Roles {
  return Object.fromEntries(columns.slice(0, roles.length).map((column, i) => [roles[i], column]));
}

function isRotation(cells: number[]): boolean {
  const [a, b, c] = [0, 3, 6].map((start) => cells.slice(start, start + 3) as Vec3);
  return [a, b, c].every((row) => Math.abs(length(row) - 1) < ROUNDING) && distance(cross(a, b), c) < 2 * ROUNDING;
}

function offUnit(parts: Column[], row: number[]): number {
  return Math.abs(Math.hypot(...parts.map(({ index }) => row[index])) - 1);
}
