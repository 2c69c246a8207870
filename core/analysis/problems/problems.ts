import type { RuleName, Severity } from '../catalogue';
import type { Finding, Problem } from '../finding';
import { headlineOf } from '../words/findings';
import { kindOf } from './accept';

/** One mistake trips several rules in turn, and is filed under one of them. */
const FILED_UNDER: Record<string, RuleName> = {
  'no-collision': 'clipping',
  'slow-pull-in': 'clipping',
  'probe-off': 'clipping',
  collision: 'pop',
  'target-clock': 'jitter',
  'update-order': 'jitter',
  'uneven-dt': 'jitter',
  'unclamped-pitch': 'roll',
  'wrong-axes': 'roll',
};
/** These rules and causes lie outside any camera, so one change mends them for all. */
const OF_ALL_CAMERAS = new Set([
  ...['over-budget', 'time-step', 'hint-thrash', 'fail-safe'],
  ...['target-clock', 'target-shakes', 'coarse-clock', 'wrong-axes', 'teleport'],
]);
export const GRAVITY: Record<Severity, number> = { error: 2, warning: 1, info: 0 };

/** It holds nothing of one play: no time or place, nor the number that a camera gets when a game makes it again. */
export function problemId(rule: RuleName, kind: string | undefined, camera: string): string {
  const cause = kindOf(kind);
  const id = `${FILED_UNDER[cause] ?? rule}/${cause}`;
  return OF_ALL_CAMERAS.has(rule) || OF_ALL_CAMERAS.has(cause) ? id : `${id}/${camera.replace(/ \d+$/, '')}`;
}

/** Each moment counts for a second, and for as long as it lasted. */
const weightOf = ({ start, end }: Finding): number => 1 + end - start;

/** One for a pop, and for a fault that lasts, as many as it does. */
export const secondsTouched = ({ start, end }: Finding): number => Math.max(1, Math.round(end - start));

/** The problems of one run or several, worst first. */
export function problemsOf(...runs: Finding[][]): Problem[] {
  const groups = new Map<string, { findings: Finding[]; runs: Set<Finding[]> }>();
  for (const run of runs) {
    for (const finding of run) {
      const group = groups.get(finding.problem) ?? { findings: [], runs: new Set() };
      groups.set(finding.problem, group);
      group.findings.push(finding);
      group.runs.add(run);
    }
  }
  return [...groups.values()]
    .map((group) => weigh(group.findings, group.runs.size))
    .sort((a, b) => GRAVITY[b.problem.severity] - GRAVITY[a.problem.severity] || b.weight - a.weight)
    .map(({ problem }) => problem);
}

function weigh(findings: Finding[], runs: number): { problem: Problem; weight: number } {
  const isAccepted = findings.every(({ accepted }) => accepted);
  const counted = isAccepted ? findings : findings.filter(({ accepted }) => !accepted);
  const worst = counted.reduce((a, b) => (isWorse(b, a) ? b : a));
  const { problem: id, rule, severity, camera, cause, fix } = worst;
  const why = [...new Set(findings.flatMap((finding) => finding.why ?? []))].join(' · ');
  const problem: Problem = {
    ...{ id, rule, severity, camera },
    ...(cause && { cause }),
    message: headlineOf(worst, counted.length),
    ...(fix && { fix }),
    ...{ count: findings.length, findings: findings.map((finding) => finding.id), runs },
    ...(isAccepted && { accepted: true }),
    ...(why && { why }),
  };
  return { problem, weight: counted.reduce((total, finding) => total + weightOf(finding), 0) };
}

/** By severity, then by being of the rule that the problem is filed under, then by size. */
export function isWorse(a: Finding, b: Finding): boolean {
  const isFiledUnder = ({ problem, rule }: Finding): number => Number(problem.startsWith(`${rule}/`));
  const size = ({ measured, start, end }: Finding): number => measured.distance ?? measured.angle ?? end - start;
  return (GRAVITY[a.severity] - GRAVITY[b.severity] || isFiledUnder(a) - isFiledUnder(b) || size(a) - size(b)) > 0;
}
