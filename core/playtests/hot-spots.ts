import type { Vec3 } from '../../protocol/frame';
import { entry } from '../maps';
import { sum } from '../math/statistics';
import { add, scale } from '../math/vector';
import { worstFirst } from '../report/moments';
import { countsAgainst } from '../report/verdict';
import { SpaceConverter } from '../space';
import type { PlacedMoment, PlayedLevel } from './atlas';
import { type Floor, keyOf, type Layout, type Square } from './layout';
import { eachPlace } from './places';
import { offMap } from './plan';

/** Up to nine squares of a map, around one in which the camera failed. No square is in two. */
export interface HotSpot {
  /** An index of the layout's floors. */
  floor: number;
  /** Those with faults, and the others that were visited. */
  faulty: Square[];
  around: Square[];
  /** The middle of its faults: in metres on the map, and in the game's own space. */
  middle: [x: number, y: number];
  position: Vec3;
  /** A moment counts once for each second that it touches, shared out along its way. */
  faults: number;
  /** The time that all the runs spent there. */
  seconds: number;
  /** Faults for each second, less what may be chance. */
  rate: number;
  /** Worst first. */
  moments: PlacedMoment[];
}

/** The faults in one square. */
interface Tally {
  square: Square;
  faults: number;
  /** Of their places, each times its faults. */
  placeSum: Vec3;
  moments: PlacedMoment[];
}

/** Seconds with no fault that a place with one moment is taken to have had, so that nothing is divided by a blink. More moments leave less doubt. */
const BENEFIT_OF_DOUBT = 10;
/** Standard deviations, for a bound that holds 19 times in 20. */
const CONFIDENCE = 1.645;
const NEIGHBOURS = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => [right, down]));

/**
 * The rate that a place has at least. It is cut by the lower bound of a Poisson count, in Wilson and Hilferty's form:
 * to 4% for one moment, 39% for five and 72% for thirty.
 */
function cautiousRate(faults: number, moments: number, seconds: number): number {
  const share = (1 - 1 / (9 * moments) - CONFIDENCE / (3 * Math.sqrt(moments))) ** 3;
  return (share * faults) / (seconds + BENEFIT_OF_DOUBT / moments);
}

/** Where the warnings and errors of a level, or of one of its problems, come most often for the time spent. Worst first. */
export function hotSpotsOf(level: PlayedLevel, layout: Layout, problem?: string): HotSpot[] {
  const counted = level.moments.filter(
    ({ finding }) => countsAgainst(finding) && (problem === undefined || finding.problem === problem),
  );
  const space = new SpaceConverter(level.space);
  const spots = talliesOf(counted, layout).flatMap((tallies, floor) =>
    gather(layout.floors[floor], tallies).map(({ own, moments, ...found }): HotSpot => {
      const middle = scale(own.map(({ placeSum }) => placeSum).reduce(add), 1 / found.faults);
      return {
        ...{ ...found, floor, faulty: own.map(({ square }) => square), moments: worstFirst(moments) },
        middle: [middle[0], middle[1]],
        position: space.toGamePoint(offMap(middle, level.view)),
      };
    }),
  );
  return spots.sort((a, b) => b.rate - a.rate);
}

/** For each floor, by the key of a square. */
function talliesOf(moments: PlacedMoment[], { floors, squareSize }: Layout): Map<string, Tally>[] {
  const tallies = floors.map(() => new Map<string, Tally>());
  for (const moment of moments) {
    for (const [[x, y, toward, height], faults] of eachPlace(moment.places)) {
      const square: Square = [Math.floor(x / squareSize), Math.floor(y / squareSize)];
      const floor = floors.findLastIndex(({ from }) => height >= from);
      const tally = entry(
        tallies[floor],
        keyOf(square),
        (): Tally => ({ square, faults: 0, placeSum: [0, 0, 0], moments: [] }),
      );
      tally.faults += faults;
      tally.placeSum = add(tally.placeSum, scale([x, y, toward], faults));
      if (tally.moments.at(-1) !== moment) tally.moments.push(moment);
    }
  }
  return tallies;
}

type Found = Pick<HotSpot, 'around' | 'faults' | 'seconds' | 'rate' | 'moments'> & { own: Tally[] };

/** The worst places take their squares first, so that the edge of a square does not cut one in two. */
function gather({ squares }: Floor, tallies: Map<string, Tally>): Found[] {
  const taken = new Set<string>();
  const about = ([column, row]: Square): Found => {
    const keys = NEIGHBOURS.map(([right, down]) => keyOf([column + right, row + down])).filter(
      (key) => !taken.has(key),
    );
    const own = keys.flatMap((key) => tallies.get(key) ?? []);
    const around = keys
      .flatMap((key) => (tallies.has(key) ? [] : (squares.get(key) ?? [])))
      .map(({ square }) => square);
    const faults = sum(own.map((each) => each.faults));
    const seconds = sum(keys.map((key) => squares.get(key)?.seconds ?? 0));
    const moments = [...new Set(own.flatMap((each) => each.moments))];
    return { own, around, faults, seconds, moments, rate: cautiousRate(faults, moments.length, seconds) };
  };
  return [...tallies.values()]
    .map(({ square }) => ({ square, rate: about(square).rate }))
    .sort((a, b) => b.rate - a.rate)
    .flatMap(({ square }) => {
      if (taken.has(keyOf(square))) return [];
      const found = about(square);
      for (const each of [...found.own.map((tally) => tally.square), ...found.around]) taken.add(keyOf(each));
      return found;
    });
}
