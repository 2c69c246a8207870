import type { Vec3 } from '../../protocol/frame';
import type { Finding } from '../analysis/finding';
import { problemTitle } from '../analysis/words/findings';
import { counted, figure, quoted } from '../analysis/words/units';
import { entry } from '../maps';
import { sum } from '../math/statistics';
import { findingName, type MergedProblem, mergeProblems } from '../report/batch';
import type { Moment } from '../report/moments';
import type { Report } from '../report/verdict';
import type { PlayedLevel } from './atlas';
import { type HotSpot, hotSpotsOf } from './hot-spots';
import { type Layout, layoutOf } from './layout';
import { gameName, positionText, timeText } from './words';

/** Where the camera fails in one level. */
export interface TroubleMap {
  name: string;
  level: PlayedLevel;
  layout: Layout;
  /** The time that all the runs spent in it. */
  seconds: number;
  problems: MergedProblem[];
  /** Of all its problems together. */
  spots: HotSpot[];
}

export interface SpotWords {
  problem: string;
  place: string;
  tally: string;
}

/** The JSON lists so many hot spots of a level. A fault that never stops makes one of every place. */
const SPOTS_REPORTED = 100;

/** A level in the JSON of `check`. */
interface LevelReport {
  name: string;
  game?: string;
  files: string[];
  seconds: number;
  problems: Pick<MergedProblem, 'id' | 'count' | 'runs' | 'seconds'>[];
  hotSpots: (Pick<HotSpot, 'faults' | 'seconds' | 'rate'> & {
    position: Vec3;
    floor: number;
    runs: number;
    findings: string[];
  })[];
}

export function troubleMaps(levels: PlayedLevel[]): TroubleMap[] {
  return levels.map((level) => {
    const byRun = new Map<Report, Finding[]>();
    for (const { run, finding } of level.moments) entry(byRun, run, () => []).push(finding);
    const layout = layoutOf(level);
    return {
      ...{ name: levelName(level, levels), level, layout },
      seconds: sum(level.grid.cells.map(({ seconds }) => seconds)),
      problems: mergeProblems([...byRun].map(([{ file, game }, findings]) => ({ file, game, findings }))),
      spots: hotSpotsOf(level, layout),
    };
  });
}

/** A level has no name of its own, so it is told by a number, where its game has several. */
function levelName({ game, number }: PlayedLevel, all: PlayedLevel[]): string {
  const isOnly = all.every((other) => other.game !== game || other.number === number);
  return isOnly ? gameName(game) : `${gameName(game)}, level ${number}`;
}

const runsIn = (moments: Moment[]): number => new Set(moments.map(({ run }) => run)).size;

function commonest<T>(items: T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** A hot spot in words: the problem that has most of its moments, where it is, and how bad. */
export function spotWords(spot: HotSpot, { level, layout, problems }: TroubleMap): SpotWords {
  const findings = spot.moments.map(({ finding }) => finding);
  const chief = commonest(findings.map(({ problem }) => problem));
  const mesh = commonest(findings.map((finding) => finding.mesh));
  const at = mesh === undefined ? '' : `, at ${quoted(mesh)}`;
  const floor = layout.floors.length > 1 ? `, on floor ${spot.floor + 1}` : '';
  const faults = counted(Number(figure(spot.faults)), 'fault');
  return {
    problem: problemTitle(problems.find(({ id }) => id === chief) as MergedProblem),
    place: `Near ${positionText(spot.position, level.space)}${at}${floor}`,
    tally: `At least ${figure(spot.rate)} a second: ${faults} in ${timeText(spot.seconds)}, from ${counted(runsIn(spot.moments), 'run')}`,
  };
}

export function levelReport({ name, level, seconds, problems, spots }: TroubleMap): LevelReport {
  return {
    ...{ name, game: level.game, files: [...level.runs].map(({ file }) => file), seconds },
    problems: problems.map(({ id, count, runs, seconds }) => ({ id, count, runs, seconds })),
    hotSpots: spots.slice(0, SPOTS_REPORTED).map(({ position, floor, faults, seconds, rate, moments }) => ({
      ...{ position, floor: floor + 1, faults, seconds, rate, runs: runsIn(moments) },
      findings: moments.map(({ run, finding }) => findingName(run, finding)),
    })),
  };
}
