import type { Vec3 } from '../../protocol/frame';
import { sum } from '../math/statistics';

/** A 2D game is mapped as its player sees it, and any other from above. */
export type MapView = 'above' | 'front';

/** A line of a level's plan, in metres on the map, with the heights between which it stands. */
export type Line = [x1: number, y1: number, x2: number, y2: number, bottom: number, top: number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A plan keeps its longest lines. This many fill a screen, and are 300 KB of a report. */
const MOST_LINES = 12_000;
/** Metres. It is more than a boom's length, so what is farther from the camera's way has had no part in a fault. */
const NEAR = 16;
/** Metres. A line counts for no more than this, so that a ground or a sky that all levels share decides nothing. */
const MOST_WEIGHT = 4;
/** Metres. Lines whose ends are in the same squares of this size are the same line. */
const SAME_PLACE = 0.25;
/** A grid is moved by this part of its step, so that the round numbers at which designers put things are never on its lines. */
export const OFF_ROUND = 0.37;

/** From the standard space: to the right on the map, down it, and toward whoever looks at it. */
export function onMap([x, y, z]: Vec3, view: MapView): Vec3 {
  return view === 'above' ? [x, z, y] : [x, -y, z];
}

export function offMap([x, y, toward]: Vec3, view: MapView): Vec3 {
  return view === 'above' ? [x, toward, y] : [x, -y, toward];
}

export const lengthOf = (line: Line): number => Math.sqrt((line[2] - line[0]) ** 2 + (line[3] - line[1]) ** 2);

export const weightOf = (lines: Line[]): number => sum(lines.map((line) => Math.min(MOST_WEIGHT, lengthOf(line))));

/** As many as a plan keeps. Which those are does not depend on their order, which differs from run to run. */
export function longest(lines: Line[]): Line[] {
  if (lines.length <= MOST_LINES) return lines;
  // The sine of a line's place decides between equals, and spreads those that are kept over the level.
  const scores = Float64Array.from(lines, (line) => {
    const chance = Math.sin(Math.round(line[0] + line[2]) * 12.9 + Math.round(line[1] + line[3]) * 78.2);
    return Math.round(lengthOf(line) / SAME_PLACE) + chance / 2;
  });
  const least = scores.toSorted()[lines.length - MOST_LINES];
  return lines.filter((_, i) => scores[i] >= least).slice(0, 2 * MOST_LINES);
}

/** For a map. Of a level with too many lines, they are those near some places, each given as x and y. */
export function nearest(lines: Line[], places: number[][]): Line[] {
  if (lines.length <= MOST_LINES) return lines;
  const areaOf = (x: number, y: number): string => `${Math.floor(x / NEAR)} ${Math.floor(y / NEAR)}`;
  const around = [-NEAR, 0, NEAR];
  const visited = new Map(places.map(([x, y]) => [areaOf(x, y), [x, y]]));
  const areas = new Set(
    [...visited.values()].flatMap(([x, y]) =>
      around.flatMap((right) => around.map((down) => areaOf(x + right, y + down))),
    ),
  );
  return longest(lines.filter((line) => lengthOf(line) > NEAR || areas.has(areaOf(line[0], line[1]))));
}

/** A line's ends as text, which is the same whichever comes first. */
export function endsOf(line: Line, round: (meters: number) => number): string {
  const [from, to] = [`${round(line[0])} ${round(line[1])}`, `${round(line[2])} ${round(line[3])}`];
  return from < to ? `${from} ${to}` : `${to} ${from}`;
}

const placeOf = (meters: number): number => Math.floor(meters / SAME_PLACE + OFF_ROUND);
const keyOf = (line: Line): string => `${endsOf(line, placeOf)} ${placeOf(line[4])}`;

export function boxAround(points: number[][]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

export function grown({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export const holds = (box: Box, x: number, y: number): boolean =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** The lines of a level. No message names a level, so these are also what it is known by. */
export class Plan {
  private readonly byKey: Map<string, Line>;
  readonly box: Box;

  constructor(lines: Line[]) {
    this.byKey = new Map(longest(lines).map((line) => [keyOf(line), line]));
    this.box = boxAround(this.lines.flatMap((line) => [line, line.slice(2)]));
  }

  get lines(): Line[] {
    return [...this.byKey.values()];
  }

  /** With what another run saw of the same level. */
  with(other: Plan): Plan {
    const more = [...other.byKey].filter(([key]) => !this.byKey.has(key));
    return more.length > 0 ? new Plan([...this.lines, ...more.map(([, line]) => line)]) : this;
  }

  /**
   * From 0 to 1: how much of the sparser plan the other has too. Only the ground that both cover is compared, since a run
   * may have loaded only a part of its level.
   */
  likeness(other: Plan): number {
    if (this.byKey.size === 0 || other.byKey.size === 0) return Number(this.byKey.size === other.byKey.size);
    const shared = [...this.byKey].filter(([key]) => other.byKey.has(key)).map(([, line]) => line);
    return shared.length > 0 ? weightOf(shared) / Math.min(this.weightIn(other.box), other.weightIn(this.box)) : 0;
  }

  private weightIn(box: Box): number {
    const wider = grown(box, SAME_PLACE);
    return weightOf(this.lines.filter(([x1, y1, x2, y2]) => holds(wider, x1, y1) && holds(wider, x2, y2)));
  }
}
