import type { Finding } from '../analysis/finding';
import type { Take } from '../compare/take';
import type { Axis } from './axis';
import { explore, narrow, tryEnds, widen } from './explore';
import { faultsOf, type Named, type Outcome, outcomeOf } from './outcome';
import { TAIL_SECONDS } from './search-limits';
import { helps, isSound, type Trial, Trials } from './trials';
import type { TunedValues } from './values';

/** Of the replays, this share at most looks for a cure. The rest make it smaller. */
const EXPLORING_SHARE = 0.6;
/** For each value, the replays that go on looking after the first cure, for a better one and for trade-offs. */
const AFTER_A_CURE = 3;
/** The best few are played to the end, until one holds. */
const CONFIRMATIONS = 2;
/** The smallest change, and two others. */
const LEAST_OFFERS = 3;
/** A trade-off has at least this much less lag or jerk. */
const WORTH_OFFERING = 0.95;

export interface Offer extends Trial {
  why: 'smallest' | 'least-lag' | 'least-jerk' | 'margin' | 'wide-margin' | 'nearest';
  /** It was played to the end of the range, and not only past the last moment that is sought. */
  isWhole: boolean;
}

export interface Found {
  /** The problems that were sought, as today's code has them. With none, nothing was tried. */
  sought: Named[];
  /** With nothing changed. Its figures, and those of the offers, are of the play up to its `end`. */
  unchanged?: Outcome;
  /** The best first. */
  offers: Offer[];
  /** All that were played, those of them that were other play, and those that cleared a problem but added another. */
  replays: number;
  strayed: number;
  traded: Trial[];
  wasStopped: boolean;
}

export interface Search {
  /** Plays up to a game time, or else to the end of the range. */
  replay(values: TunedValues, to?: number): Promise<Take>;
  /** Picks what is to be cleared, among the faults of a replay with nothing changed. */
  seek(faults: Finding[]): Finding[];
  /** It is asked after the first replay. */
  axes(): Axis[];
  replays: number;
  /** Once it is aborted, the search gives what it has. */
  signal: AbortSignal;
  onTrial?(values: TunedValues, outcome: Outcome): void;
}

/** Replays a play with other values, to find those that clear some of its problems and add none. */
export async function findValues(search: Search): Promise<Found> {
  let replays = 0;
  const replay = async (values: TunedValues, to?: number): Promise<Take> => {
    search.signal.throwIfAborted();
    const take = await search.replay(values, to);
    replays++;
    return take;
  };
  const judge = (unchanged: Take): ((take: Take) => Outcome) =>
    outcomeOf.bind(undefined, unchanged, search.seek(faultsOf(unchanged)));

  const whole = await replay({});
  const axes = search.axes();
  const judgeWhole = judge(whole);
  const sought = judgeWhole(whole).left;
  if (sought.length === 0) return { sought, offers: [], replays, strayed: 0, traded: [], wasStopped: false };
  const last = Math.max(...search.seek(faultsOf(whole)).map(({ end }) => end)) + TAIL_SECONDS;
  const short = last + TAIL_SECONDS < judgeWhole(whole).end ? await replay({}, last) : undefined;
  // A rule may need later frames to see a fault, or its cause.
  const isShort = short !== undefined && judge(short)(short).left.length === sought.length;
  const judgeTrial = isShort ? judge(short) : judgeWhole;
  const unchanged = judgeTrial(isShort ? short : whole);

  const trials = new Trials(axes, unchanged, async (values) => {
    const outcome = judgeTrial(await replay(values, isShort ? last : undefined));
    search.onTrial?.(values, outcome);
    return outcome;
  });
  let confirmed: Trial | undefined;
  try {
    await tryValues(trials, search.replays - (isShort ? CONFIRMATIONS : 0) - replays);
    while (isShort && !confirmed && trials.helpful.length > 0 && replays < search.replays) {
      const [best] = trials.helpful;
      const { added, cleared, left, strayedAt, driftedAt } = judgeWhole(await replay(best.values));
      if (helps(Object.assign(best, { added, cleared, left, strayedAt, driftedAt })) && best === trials.helpful[0])
        confirmed = best;
    }
  } catch (error) {
    if (!search.signal.aborted) throw error;
  }
  return {
    ...{ sought, unchanged, replays, wasStopped: search.signal.aborted },
    offers: offersOf(trials.helpful).map(([why, trial]) => ({
      ...trial,
      why,
      isWhole: !isShort || trial === confirmed,
    })),
    strayed: trials.all.filter(({ isOtherPlay }) => isOtherPlay).length,
    traded: trials.all.filter((trial) => !trial.isOtherPlay && !isSound(trial) && trial.cleared.length > 0),
  };
}

async function tryValues(trials: Trials, budget: number): Promise<void> {
  const axes = trials.axes.length;
  const until = (count: number) => (): boolean => trials.all.length < Math.min(count, budget);
  const mostCleared = (): number => trials.helpful[0]?.cleared.length ?? 0;
  const firstCure = (): number =>
    trials.all.findIndex((trial) => isSound(trial) && trial.cleared.length === mostCleared());
  const exploring = budget * EXPLORING_SHARE;
  const enough = (): number => (mostCleared() > 0 ? firstCure() + 1 + AFTER_A_CURE * axes : exploring - 2 * axes);
  await explore(trials, () => until(Math.min(enough(), exploring))());
  await tryEnds(trials, () => mostCleared() === 0 && until(budget)());
  // Where nothing has made a difference, nothing will.
  const isHopeful = trials.all.some(({ share, isOtherPlay }) => !isOtherPlay && share < 1);
  await explore(trials, () => isHopeful && mostCleared() === 0 && until(budget)());
  const [best] = trials.helpful;
  if (!best?.cleared.length) return;
  await narrow(trials, best, until(budget));
  await widen(trials, trials.helpful[0], () => offersOf(trials.helpful).length < LEAST_OFFERS && until(budget)());
}

function offersOf(helpful: Trial[]): [Offer['why'], Trial][] {
  const [best] = helpful;
  if (!best?.cleared.length) return best ? [['nearest', best]] : [];
  const cures = helpful.filter(({ cleared }) => cleared.length === best.cleared.length);
  const offers = new Map<Trial, Offer['why']>([[best, 'smallest']]);
  for (const [why, figure] of [
    ['least-lag', 'meanLag'],
    ['least-jerk', 'rmsJerk'],
  ] as const) {
    const least = cures.reduce((a, b) => (Number(b[figure]) < Number(a[figure]) ? b : a));
    if (Number(least[figure]) < Number(best[figure]) * WORTH_OFFERING && !offers.has(least)) offers.set(least, why);
  }
  // The smallest change only just clears this play, and other play may need more.
  const spare = cures
    .filter((cure) => !offers.has(cure) && cure.change > best.change)
    .sort((a, b) => a.change - b.change);
  for (const share of offers.size > 1 ? [1 / 2] : [1 / 3, 2 / 3]) {
    const trial = spare[Math.floor(spare.length * share)];
    if (trial) offers.set(trial, share > 1 / 2 ? 'wide-margin' : 'margin');
  }
  return [...offers].map(([trial, why]) => [why, trial]);
}
