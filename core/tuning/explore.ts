import direct from 'ml-direct';
import { sum } from '../math/statistics';
import { type Axis, placeOn, valueOn } from './axis';
import { costOf, isSound, type Trial, type Trials } from './trials';
import type { TunedValues } from './values';

/** The ways in which a search picks its next values. Each goes on while `mayPlay` says that it has replays left. */

/** After this many rounds of the minimiser, its boxes are smaller than the steps that values are rounded to. */
const MOST_ROUNDS = 12;
/** A cure is narrowed down to this share of the range. */
const NARROWEST = 0.03;
/** Where costs are equal, the minimiser would divide every box at once. A slope this slight parts them, and decides nothing else. */
const TIE_SLOPE = 1e-9;

class Unplayed {
  constructor(readonly values: TunedValues) {}
}

/**
 * Faults come and go in steps, so there is no slope to follow. DIRECT needs none: it divides the box of the ranges, where it is
 * large or promising. It cannot wait for a replay, but it always asks in the same order, so it is run again with one answer more.
 */
export async function explore(trials: Trials, mayPlay: () => boolean): Promise<void> {
  const { axes } = trials;
  const cost = (places: ArrayLike<number>): number => {
    const values = Object.fromEntries(axes.map((axis, i) => [axis.path, valueOn(axis, places[i])]));
    const trial = trials.known(values);
    if (!trial) throw new Unplayed(values);
    return costOf(trial, axes.length) + TIE_SLOPE * sum(Array.from(places, (place, i) => place * Math.SQRT2 ** i));
  };
  while (mayPlay()) {
    try {
      direct(cost, Array(axes.length).fill(0), Array(axes.length).fill(1), { iterations: MOST_ROUNDS * axes.length });
      return;
    } catch (next) {
      if (!(next instanceof Unplayed)) throw next;
      await trials.run(next.values);
    }
  }
}

/** The minimiser only tries the middles of its boxes, and moves every value at once. */
export async function tryEnds(trials: Trials, mayPlay: () => boolean): Promise<void> {
  const endsOf = (axis: Axis): TunedValues[] => [0, 1].map((place) => ({ [axis.path]: valueOn(axis, place) }));
  for (const values of trials.axes.flatMap(endsOf)) if (mayPlay()) await trials.run(values);
}

/** Takes a cure back towards the values that were played, as far as it stays one: first whole values, and then by halves. */
export async function narrow(trials: Trials, cure: Trial, mayPlay: () => boolean): Promise<void> {
  let best = cure;
  const holds = async (values: TunedValues): Promise<boolean> => {
    const trial = await trials.run({ ...best.values, ...values });
    const isAsGood = isSound(trial) && cure.cleared.every(({ id }) => trial.cleared.some((other) => other.id === id));
    if (isAsGood) best = trial;
    return isAsGood;
  };
  const moved = (): Axis[] => trials.axes.filter(({ path }) => Object.hasOwn(best.values, path));
  for (const { path, present } of moved()) if (mayPlay()) await holds({ [path]: present });
  const spans = moved()
    .filter(({ choices }) => !choices)
    .map((axis) => ({ axis, fails: placeOn(axis, axis.present), cures: placeOn(axis, best.values[axis.path]) }));
  const widthOf = ({ fails, cures }: (typeof spans)[number]): number => Math.abs(cures - fails);
  while (spans.length > 0 && mayPlay()) {
    const span = spans.reduce((a, b) => (widthOf(b) > widthOf(a) ? b : a));
    if (widthOf(span) < NARROWEST) return;
    const middle = (span.fails + span.cures) / 2;
    span[(await holds({ [span.axis.path]: valueOn(span.axis, middle) })) ? 'cures' : 'fails'] = middle;
  }
}

/** Goes on past a cure, towards the ends of the ranges, for others to weigh it against. */
export async function widen(trials: Trials, cure: Trial, mayPlay: () => boolean): Promise<void> {
  const moved = trials.axes.filter(({ path, choices }) => !choices && Object.hasOwn(cure.values, path));
  for (const share of [1 / 8, 1 / 4, 1 / 2]) {
    const further = moved.map((axis) => {
      const place = placeOn(axis, cure.values[axis.path]);
      const end = place < placeOn(axis, axis.present) ? 0 : 1;
      return [axis.path, valueOn(axis, place + (end - place) * share)];
    });
    if (mayPlay()) await trials.run({ ...cure.values, ...Object.fromEntries(further) });
  }
}
