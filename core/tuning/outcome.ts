import { OF_THE_MACHINE } from '../analysis/catalogue';
import type { Finding, Problem } from '../analysis/finding';
import { pairProblems } from '../compare/pair-problems';
import { prove } from '../compare/proof';
import { isOfMoving, movesPartAt } from '../compare/same-moves';
import type { Take } from '../compare/take';
import { countsAgainst } from '../report/verdict';

export type Named = Pick<Problem, 'id' | 'rule' | 'message'>;

/** What came of one replay with other values, held against that with none. */
export interface Outcome {
  /** Of the problems that are sought. */
  cleared: Named[];
  left: Named[];
  moments: number;
  /** How much of them is left, by their moments and how long those last. With nothing changed it is 1. */
  share: number;
  added: Named[];
  /** When the player went somewhere else, or the replay broke off. */
  strayedAt?: number;
  /** When the player had drifted off while making the same moves, if those are all that the sought problems depend on. */
  driftedAt?: number;
  /** They strayed before the last moment that is sought, so it shows nothing. */
  isOtherPlay: boolean;
  /** Game seconds, of its last frame. */
  end: number;
  meanLag?: number;
  rmsJerk?: number;
}

export function faultsOf({ findings }: Pick<Take, 'findings'>): Finding[] {
  return findings.filter((finding) => countsAgainst(finding) && !OF_THE_MACHINE.includes(finding.rule));
}

const weigh = (findings: Finding[]): number => findings.reduce((sum, { start, end }) => sum + 1 + end - start, 0);

/** `sought` are findings of `unchanged`. */
export function outcomeOf(unchanged: Take, sought: Finding[], take: Take): Outcome {
  const { cameraLeft, strayed, broken } = prove(unchanged, take);
  const { start, duration, meanLag, rmsJerk } = take.summary;
  const brokeAt = broken?.start ?? Infinity;
  const leftAt = Math.min(strayed?.time ?? Infinity, brokeAt);
  const turnedAt = Math.max(leftAt, Math.min(movesPartAt(unchanged.track, take.track) ?? leftAt, brokeAt));
  const moving = sought.filter(isOfMoving);
  const trueUntil = (finding: Finding): number =>
    moving.some(({ rule }) => rule === finding.rule) ? turnedAt : leftAt;
  const partedAt = Math.min(...sought.map(trueUntil));
  const pairs = pairProblems(
    faultsOf(unchanged),
    faultsOf(take).filter((finding) => finding.start <= trueUntil(finding)),
    cameraLeft?.time,
  );
  const own = pairs.filter(({ before }) => before.some((finding) => sought.includes(finding)));
  // A rule that can no longer tell has cleared nothing.
  const isBlind = ({ rule }: Finding): boolean => take.skipped.some((each) => each.rule === rule);
  const leftOf = ({ before, after }: (typeof own)[number]): Finding[] => (before.some(isBlind) ? before : after);
  const named = (some: typeof own): Named[] =>
    some.map(({ problem: { id, rule, message } }) => ({ id, rule, message }));
  return {
    cleared: named(own.filter((pair) => leftOf(pair).length === 0)),
    left: named(own.filter((pair) => leftOf(pair).length > 0)),
    moments: own.flatMap(leftOf).length,
    share: weigh(own.flatMap(leftOf)) / weigh(own.flatMap(({ before }) => before)),
    added: named(pairs.filter(({ before }) => before.length === 0)),
    strayedAt: Number.isFinite(partedAt) ? partedAt : undefined,
    isOtherPlay: sought.some((finding) => finding.end > trueUntil(finding)),
    driftedAt: leftAt < partedAt ? leftAt : undefined,
    ...{ end: start + duration, meanLag, rmsJerk },
  };
}
