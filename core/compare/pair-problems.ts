import type { Finding, Problem } from '../analysis/finding';
import { problemId, problemsOf } from '../analysis/problems/problems';

/** Seconds. Findings of two takes that are this close are one moment: a small change of code moves a fault by less. */
const SAME_MOMENT_SECONDS = 0.5;

export type Moment = Pick<Finding, 'rule' | 'camera' | 'start' | 'end'>;

export interface ProblemPair {
  /** As the later take has it, or else the earlier. */
  problem: Problem;
  before: Finding[];
  after: Finding[];
}

/**
 * The problems of two takes of one play, side by side: the later take's, worst first, and then those that it lacks.
 * Up to the time `sameUntil`, the camera moved alike in both.
 */
export function pairProblems(before: Finding[], after: Finding[], sameUntil = Infinity): ProblemPair[] {
  const retold = before.map((finding) => (finding.end < sameUntil ? asRetold(finding, before, after) : finding));
  const [was, is] = [refiled(retold, after), refiled(after, retold)];
  const present = problemsOf(is);
  const gone = problemsOf(was).filter(({ id }) => !present.some((problem) => problem.id === id));
  return [...present, ...gone].map((problem) => ({
    problem,
    before: before.filter((_, i) => was[i].problem === problem.id),
    after: after.filter((_, i) => is[i].problem === problem.id),
  }));
}

/** Whether two takes' findings are one fault at one moment, whatever cause each has found. */
export function isSameMoment(a: Moment, b: Moment): boolean {
  return a.rule === b.rule && a.camera === b.camera && secondsApart(a, b) <= SAME_MOMENT_SECONDS;
}

const lacksCause = ({ problem, rule, camera }: Finding): boolean => problem === problemId(rule, undefined, camera);
const secondsApart = (a: Moment, b: Moment): number => Math.max(0, a.start - b.end, b.start - a.end);

/**
 * The same motion is the same fault, even if the later take explains it otherwise, as when it has guessed the target a few
 * frames sooner. A finding that the earlier take has too is no such retelling.
 */
function asRetold(finding: Finding, before: Finding[], after: Finding[]): Finding {
  const twin = nearest(
    finding,
    after.filter((other) => isSameMoment(finding, other)),
  );
  if (!twin || lacksCause(twin) || before.some((own) => own.problem === twin.problem && isSameMoment(own, twin)))
    return finding;
  return { ...finding, problem: twin.problem, cause: twin.cause };
}

/**
 * One take may have the evidence for a cause that the other lacks, and the fault is still the same. So a finding with no
 * cause takes that of the other take's finding at the same moment. Failing that, if the other take has no such problem,
 * it takes the nearest cause that only the other has.
 */
function refiled(own: Finding[], other: Finding[]): Finding[] {
  const [ownIds, otherIds] = [own, other].map((findings) => new Set(findings.map(({ problem }) => problem)));
  return own.map((finding) => {
    if (!lacksCause(finding)) return finding;
    const alike = other.filter(({ rule, camera }) => rule === finding.rule && camera === finding.camera);
    let twin = nearest(finding, alike);
    if (twin && !isSameMoment(finding, twin)) {
      const unmatched = otherIds.has(finding.problem) ? [] : alike.filter(({ problem }) => !ownIds.has(problem));
      twin = nearest(finding, unmatched);
    }
    return twin && !lacksCause(twin) ? { ...finding, problem: twin.problem, cause: twin.cause } : finding;
  });
}

function nearest(to: Finding, findings: Finding[]): Finding | undefined {
  const isNearer = (a: Finding, b: Finding): boolean => secondsApart(to, a) < secondsApart(to, b);
  return findings.length > 0 ? findings.reduce((best, each) => (isNearer(each, best) ? each : best)) : undefined;
}
