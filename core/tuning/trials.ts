import { type Axis, changeOn } from './axis';
import type { Outcome } from './outcome';
import type { TunedValues } from './values';

/** One replay of a search. */
export interface Trial extends Outcome {
  /** Only those that differ from what was played. */
  values: TunedValues;
  /** The sum over the axes of how far each has moved, from 0 to 1. */
  change: number;
}

/** A fault that is still there helps only if this share of it has gone. */
const LEAST_RELIEF = 0.25;
/**
 * Costs, in problems that are left. A new problem is worse than an old one, and other play is worse than clearing nothing. What is
 * left of the problems counts up to `MOST_SHARE` of what there was, so that it and the size of the change never add up to more than one.
 */
const COST = { added: 1.5, otherPlay: 2, share: 0.6, change: 0.1 };
const MOST_SHARE = 1.5;

/** It is the same play, and has no new problem. */
export const isSound = ({ isOtherPlay, added }: Outcome): boolean => !isOtherPlay && added.length === 0;

export const helps = (trial: Outcome): boolean =>
  isSound(trial) && (trial.cleared.length > 0 || trial.share <= 1 - LEAST_RELIEF);

/** What the minimiser is after. A whole problem outweighs what is left of the others, and that outweighs the size of the change. */
export function costOf(trial: Trial, axes: number): number {
  const { left, cleared, added, share, isOtherPlay, change } = trial;
  const harm = isOtherPlay
    ? left.length + cleared.length + COST.otherPlay
    : left.length + COST.added * added.length + COST.share * Math.min(share, MOST_SHARE);
  return harm + (COST.change * change) / axes;
}

/** The replays of a search, none of which is played twice. */
export class Trials {
  private readonly byKey = new Map<string, Trial>();

  constructor(
    readonly axes: Axis[],
    unchanged: Outcome,
    private readonly play: (values: TunedValues) => Promise<Outcome>,
  ) {
    this.byKey.set('{}', { ...unchanged, values: {}, change: 0 });
  }

  get all(): Trial[] {
    return [...this.byKey.values()].slice(1);
  }

  /** Those that help, the best first. */
  get helpful(): Trial[] {
    const cost = (trial: Trial): number => costOf(trial, this.axes.length);
    return this.all.filter(helps).sort((a, b) => b.cleared.length - a.cleared.length || cost(a) - cost(b));
  }

  known(values: TunedValues): Trial | undefined {
    return this.byKey.get(JSON.stringify(this.changesIn(values)));
  }

  async run(asked: TunedValues): Promise<Trial> {
    const values = this.changesIn(asked);
    const change = this.axes.reduce((sum, axis) => sum + changeOn(axis, asked[axis.path] ?? axis.present), 0);
    const trial = this.known(values) ?? { ...(await this.play(values)), values, change };
    this.byKey.set(JSON.stringify(values), trial);
    return trial;
  }

  private changesIn(values: TunedValues): TunedValues {
    const changed = this.axes.filter(({ path, present }) => Object.hasOwn(values, path) && values[path] !== present);
    return Object.fromEntries(changed.map(({ path }) => [path, values[path]]));
  }
}
