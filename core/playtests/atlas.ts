import type { Space } from '../../protocol/space';
import { entry } from '../maps';
import type { Moment } from '../report/moments';
import type { Report } from '../report/verdict';
import { sameValue } from '../same-value';
import { Grid } from './grid';
import type { Places } from './places';
import { type MapView, Plan } from './plan';
import type { Visit } from './visits';

export interface PlacedMoment extends Moment {
  places: Places;
}

/** All that some runs did in one level of one game. */
export interface PlayedLevel {
  game: string | undefined;
  /** From 1, among the levels of its game, in the order in which the files reach them. */
  number: number;
  space: Space;
  view: MapView;
  /** What it is known by, and what is drawn of it. */
  plan: Plan;
  drawn: Plan;
  grid: Grid;
  runs: Set<Report>;
  moments: PlacedMoment[];
}

/** Plans this alike are of one level. A week's edits change less, and two levels that share their props differ more. */
const SAME_LEVEL = 0.7;

/** Sorts runs into levels as they come. Of a run's way through a level, it keeps only the sums. */
export class Atlas {
  private readonly byGame = new Map<string | undefined, PlayedLevel[]>();

  /** A game's levels are together. */
  get levels(): PlayedLevel[] {
    return [...this.byGame.values()].flat();
  }

  add(run: Report, visits: Visit[]): void {
    for (const visit of visits) {
      const level = this.levelOf(run.game, visit);
      level.drawn = level.drawn.with(new Plan(visit.drawn));
      level.grid.add(visit.cells, visit.cellSize);
      level.runs.add(run);
      for (const { index, places } of visit.findings) level.moments.push({ run, finding: run.findings[index], places });
    }
  }

  private levelOf(game: string | undefined, { space, view, lines }: Visit): PlayedLevel {
    const levels = entry(this.byGame, game, () => []);
    const plan = new Plan(lines);
    const [best] = levels
      .filter((level) => level.view === view && sameValue(level.space, space))
      .map((level) => ({ level, likeness: plan.likeness(level.plan) }))
      .sort((a, b) => b.likeness - a.likeness);
    if (best?.likeness >= SAME_LEVEL) {
      best.level.plan = best.level.plan.with(plan);
      return best.level;
    }
    const number = levels.length + 1;
    levels.push({
      game,
      number,
      space,
      view,
      plan,
      drawn: new Plan([]),
      grid: new Grid(),
      runs: new Set(),
      moments: [],
    });
    return levels[number - 1];
  }
}
