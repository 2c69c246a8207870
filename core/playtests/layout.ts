import { entry } from '../maps';
import { sum } from '../math/statistics';
import type { PlayedLevel } from './atlas';
import { floorCuts, usualHeights } from './floors';
import { type Cell, Grid } from './grid';
import { type Box, boxAround, grown, holds, type Line } from './plan';
import { lengthText } from './words';

/** A square of a map, by its column and row. */
export type Square = [column: number, row: number];

export interface Floor {
  name: string;
  /** Metres: the least height that belongs to it. */
  from: number;
  /** The squares that were visited, by `keyOf`. */
  squares: Map<string, { square: Square; seconds: number }>;
  /** What stands on this floor, and the edges of what it stands on. */
  walls: Line[];
  ground: Line[];
}

/** The maps of a level, with no faults on them yet. */
export interface Layout {
  /** Metres. */
  squareSize: number;
  /** The part that is worth showing. */
  box: Box;
  /** Lowest first. */
  floors: Floor[];
}

/** A map has about so many squares a side if it is square, and at most so many along it if it is long. */
const SQUARES = { aSide: 40, along: 160 };
/** This share of the time, at each edge, does not decide a map's scale. It may be a fall out of the world. */
const STRAY = 0.005;
/** A map shows what is within this share of the busy part's size from it. */
const BEYOND_BUSY = 0.3;
/** Metres above and below the height of a player, which may be that of the feet or of the eyes. */
const BODY = { above: 0.25, below: 2 };

const VIEW_NAMES = { above: 'From above', front: 'As the player sees it' };

export const keyOf = ([column, row]: Square): string => `${column} ${row}`;

export function layoutOf({ grid, drawn: plan, space, view }: PlayedLevel): Layout {
  const busy = busyBox(grid);
  const [width, height] = [busy.right - busy.left, busy.bottom - busy.top];
  const wanted = Math.max(Math.sqrt(width * height) / SQUARES.aSide, Math.max(width, height) / SQUARES.along);
  const { cells, size } = new Grid(2 ** Math.round(Math.log2(Math.max(wanted, grid.size)))).add(grid.cells, grid.size);
  const froms = [-Infinity, ...floorCuts(cells)];
  const parts = froms.map((from, i) => cells.filter(({ height }) => height >= from && !(height >= froms[i + 1])));
  const heights = parts.map((own) => usualHeights(own)[0]);
  const floors = parts.map((own, i): Floor => {
    const under = plan.lines.filter(([, , , , bottom]) => !(bottom >= heights[i + 1] - BODY.below));
    const isWall = ([, , , , bottom, top]: Line): boolean =>
      view === 'front' || (top - bottom >= BODY.above && (i === 0 || top > heights[i] + BODY.above));
    const ground = under.filter((line) => !isWall(line) && (i === 0 || line[5] >= heights[i] - BODY.below));
    const name = parts.length > 1 ? `Floor ${i + 1}, at ${lengthText(heights[i], space)}` : VIEW_NAMES[view];
    return { name, from: froms[i], squares: squaresOf(own), walls: under.filter(isWall), ground };
  });
  const corners = cells.flatMap(({ column, row }) => [0, 1].map((far) => [(column + far) * size, (row + far) * size]));
  const reach = grown(busy, BEYOND_BUSY * Math.max(width, height) + size);
  const near = [...corners, ...plan.lines.flatMap((line) => [line, line.slice(2)])].filter(([x, y]) =>
    holds(reach, x, y),
  );
  return { squareSize: size, box: grown(boxAround(near), 2 * size), floors };
}

function squaresOf(cells: Cell[]): Floor['squares'] {
  const squares: Floor['squares'] = new Map();
  for (const { column, row, seconds } of cells) {
    const square: Square = [column, row];
    entry(squares, keyOf(square), () => ({ square, seconds: 0 })).seconds += seconds;
  }
  return squares;
}

function busyBox({ cells, size }: Grid): Box {
  const stray = STRAY * sum(cells.map(({ seconds }) => seconds));
  const edge = (key: 'column' | 'row', way: 1 | -1): number => {
    const inOrder = cells.toSorted((a, b) => way * (a[key] - b[key]));
    let at = 0;
    for (let passed = inOrder[0].seconds; passed < stray; passed += inOrder[at].seconds) at++;
    return (inOrder[at][key] + Number(way < 0)) * size;
  };
  return { left: edge('column', 1), right: edge('column', -1), top: edge('row', 1), bottom: edge('row', -1) };
}
