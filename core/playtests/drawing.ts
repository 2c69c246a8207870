import type { Space } from '../../protocol/space';
import type { HotSpot } from './hot-spots';
import type { Floor, Layout, Square } from './layout';
import type { Line } from './plan';
import { lengthText } from './words';

/**
 * A trouble map as SVG paths, which the app and the HTML report both draw. Its unit is the side of a square, and its origin
 * is the corner of the map.
 */
export interface MapDrawing {
  width: number;
  height: number;
  /** The side of a square, in words. */
  square: string;
  floors: { name: string; walls: string; ground: string; visited: { path: string; shade: number }[] }[];
  /** Worst first. */
  spots: SpotDrawing[];
}

export interface SpotDrawing {
  floor: number;
  faulty: string;
  around: string;
  x: number;
  y: number;
  /** An index of `HEATS`. */
  heat: number;
}

/** From so many faults a second. The steps are the same on every map, and one short moment alone stays in the first. */
export const HEATS = [0, 0.01, 0.03, 0.1, 0.3];
export const heatText = (heat: number): string => (heat === 0 ? `under ${HEATS[1]}` : `from ${HEATS[heat]}`);
/** So many of the worst hot spots have their number on the map. */
export const NUMBERED = 10;
/** Pixels. A number stands up and to the right of its hot spot, so as not to hide it. */
export const NUMBER = { radius: 9, offset: 12 };
/** The seconds in a square from which it is drawn in each shade. */
const SHADES = [0, 1, 10];

export function drawMap(layout: Layout, spots: HotSpot[], space: Space): MapDrawing {
  const { squareSize, box, floors } = layout;
  const [left, top] = [Math.floor(box.left / squareSize), Math.floor(box.top / squareSize)];
  const rounded = (value: number): number => Math.round(100 * value) / 100;
  const x = (meters: number): number => rounded(meters / squareSize - left);
  const y = (meters: number): number => rounded(meters / squareSize - top);
  const squares = (some: Square[]): string =>
    some.map(([column, row]) => `M${column - left} ${row - top}h1v1h-1z`).join('');
  const lines = (some: Line[]): string =>
    some.map(([x1, y1, x2, y2]) => `M${x(x1)} ${y(y1)}L${x(x2)} ${y(y2)}`).join('');
  const visited = (floor: Floor, shade: number): Square[] =>
    [...floor.squares.values()]
      .filter(({ seconds }) => SHADES.findLastIndex((from) => seconds >= from) === shade)
      .map(({ square }) => square);
  return {
    width: x(box.right),
    height: y(box.bottom),
    square: lengthText(squareSize, space),
    floors: floors.map((floor) => ({
      name: floor.name,
      walls: lines(floor.walls),
      ground: lines(floor.ground),
      visited: SHADES.map((_, shade) => ({ path: squares(visited(floor, shade)), shade })),
    })),
    spots: spots.map(({ floor, faulty, around, middle, rate }) => ({
      ...{ floor, faulty: squares(faulty), around: squares(around), x: x(middle[0]), y: y(middle[1]) },
      heat: HEATS.findLastIndex((from) => rate >= from),
    })),
  };
}
