import { entry } from '../maps';
import { sum } from '../math/statistics';
import type { Cell } from './grid';

/** Metres. Places are on different floors only if one is this far above the other, which leaves room to walk. */
const HEADROOM = 2;
/** Seconds, and the share of the emptier floor's time, that must be spent right above or below the other floor. */
const STACKED = { seconds: 2, share: 0.1 };
/** Each round may cut every floor in two, so there are at most sixteen. */
const ROUNDS = 4;
/** A flight has no floors, and may have thousands of heights. Only so many are tried, those stood at longest. */
const HEIGHTS_TRIED = 64;

const stoodIn = (cells: Cell[]): number => sum(cells.map(({ stood }) => stood));

function grouped<Key>(cells: Cell[], keyOf: (cell: Cell) => Key): Map<Key, Cell[]> {
  const groups = new Map<Key, Cell[]>();
  for (const cell of cells) entry(groups, keyOf(cell), () => []).push(cell);
  return groups;
}

/** The heights at which players stood, those with the most time first. */
export function usualHeights(cells: Cell[]): number[] {
  return [...grouped(cells, ({ height }) => height)]
    .map(([height, own]) => ({ height, stood: stoodIn(own) }))
    .sort((a, b) => b.stood - a.stood || a.height - b.height)
    .map(({ height }) => height);
}

/**
 * The heights at which a level is cut into floors, lowest first. It is cut only where people stood above each other, so
 * a hill or a flight of steps stays on one map.
 */
export function floorCuts(cells: Cell[], rounds = ROUNDS): number[] {
  if (rounds === 0) return [];
  const stood = cells.filter((cell) => cell.stood > 0);
  const stacks = [...grouped(stood, ({ column, row }) => `${column} ${row}`).values()].filter(
    ({ length }) => length > 1,
  );
  const sides = (some: Cell[], upper: number): number[] => [
    stoodIn(some.filter(({ height }) => height <= upper - HEADROOM)),
    stoodIn(some.filter(({ height }) => height >= upper)),
  ];
  const [best] = usualHeights(stood)
    .slice(0, HEIGHTS_TRIED)
    .map((upper) => ({ upper, seconds: sum(stacks.map((stack) => Math.min(...sides(stack, upper)))) }))
    .filter(
      ({ upper, seconds }) => seconds >= Math.max(STACKED.seconds, STACKED.share * Math.min(...sides(stood, upper))),
    )
    .sort((a, b) => b.seconds - a.seconds);
  if (!best) return [];
  const cut = best.upper - HEADROOM / 2;
  const [below, above] = [stood.filter(({ height }) => height < cut), stood.filter(({ height }) => height >= cut)];
  return [...floorCuts(below, rounds - 1), cut, ...floorCuts(above, rounds - 1)];
}
