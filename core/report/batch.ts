import { RULE_NAMES } from '../analysis/catalogue';
import type { Finding, Problem } from '../analysis/finding';
import { GRAVITY, problemsOf, secondsTouched } from '../analysis/problems/problems';
import { counted } from '../analysis/words/units';
import { sum } from '../math/statistics';
import { timeText } from '../playtests/words';
import { REPORT_VERSION, type Report, tally, verdictLine } from './verdict';

export interface Unreadable {
  file: string;
  why: string;
}

/** A problem of the runs of one game. Another game may have one with the same id. */
export interface MergedProblem extends Problem {
  game?: string;
  /** Those that its moments touch, but for moments that are accepted while others are not. */
  seconds: number;
}

/** The files of one command. With several, it is what `check --json` prints. */
export interface Batch<Run extends Report = Report> {
  version: typeof REPORT_VERSION;
  passed: boolean;
  /** Of all the files together. Each of their findings is named as `file#id`. */
  problems: MergedProblem[];
  runs: Run[];
  unreadable: Unreadable[];
}

export function makeBatch<Run extends Report>(runs: Run[], unreadable: Unreadable[] = []): Batch<Run> {
  const passed = unreadable.length === 0 && runs.every((run) => run.passed);
  return { version: REPORT_VERSION, passed, problems: mergeProblems(runs), runs, unreadable };
}

export const findingName = ({ file }: Pick<Report, 'file'>, { id }: Finding): string => `${file}#${id}`;

/** In the order of their first files. */
export const gamesOf = (runs: Pick<Report, 'game'>[]): (string | undefined)[] => [
  ...new Set(runs.map(({ game }) => game)),
];

/** Worst first: by severity, then by the runs that they are in, then by the seconds that they touch. */
export function mergeProblems(runs: Pick<Report, 'file' | 'game' | 'findings'>[]): MergedProblem[] {
  const merged = gamesOf(runs).flatMap((game) => {
    const own = runs.filter((run) => run.game === game);
    return problemsOf(...own.map(({ findings }) => findings)).map((problem): MergedProblem => {
      const isIts = (finding: Finding): boolean => finding.problem === problem.id;
      const counted = own.flatMap((run) =>
        run.findings.filter((each) => isIts(each) && each.accepted === problem.accepted),
      );
      const findings = own.flatMap((run) => run.findings.filter(isIts).map((each) => findingName(run, each)));
      return { ...problem, findings, game, seconds: sum(counted.map(secondsTouched)) };
    });
  });
  // One run keeps the order of its own report.
  if (runs.length === 1) return merged;
  return merged.sort((a, b) => GRAVITY[b.severity] - GRAVITY[a.severity] || b.runs - a.runs || b.seconds - a.seconds);
}

/** The runs that could have a problem. */
export const runsOf = ({ game }: MergedProblem, { runs }: Batch): Report[] => runs.filter((run) => run.game === game);

export const fileCount = ({ runs, unreadable }: Batch): number => runs.length + unreadable.length;

/** "Failed: 5 pop, 1 jitter. 1 of 3 files passed." A budget is for each file, so only what is over one is summed. */
export function batchVerdict(batch: Batch): string {
  const { runs, unreadable, passed } = batch;
  if (runs.length === 1 && unreadable.length === 0) return verdictLine(runs[0]);
  const verdicts = runs.flatMap(({ rules }) => rules);
  const failed = RULE_NAMES.flatMap((rule) => {
    const over = verdicts.filter((each) => each.rule === rule && each.status === 'failed');
    return over.length > 0 ? { ...over[0], count: over.reduce((sum, { count }) => sum + count, 0) } : [];
  });
  const judged = new Set(verdicts.filter(({ status }) => status === 'passed').map(({ rule }) => rule));
  const incomplete = runs.filter((run) => run.incomplete.length > 0).length;
  return [
    passed ? `Passed ${counted(judged.size, 'rule')}.` : `Failed${failed.length > 0 ? `: ${tally(failed)}` : ''}.`,
    `${runs.filter((run) => run.passed).length} of ${counted(fileCount(batch), 'file')} passed.`,
    ...(incomplete > 0 ? [`${incomplete} ${incomplete === 1 ? 'is' : 'are'} incomplete.`] : []),
    ...(unreadable.length > 0 ? [`${unreadable.length} could not be read.`] : []),
  ].join(' ');
}

/** "pop · main · in 2 of 3 files · touches 14 s" */
export function scopeText(problem: MergedProblem, batch: Batch): string {
  const runs = runsOf(problem, batch);
  const findings = runs.flatMap((run) => run.findings.filter((finding) => finding.problem === problem.id));
  const rules = new Set([problem.rule, ...findings.map(({ rule }) => rule)]);
  const cameras = new Set(findings.map(({ camera }) => camera).filter(Boolean));
  const all = runs.length === batch.runs.length ? fileCount(batch) : runs.length;
  const reach =
    fileCount(batch) > 1 ? `in ${problem.runs} of ${counted(all, 'file')} · touches ${timeText(problem.seconds)}` : '';
  return [[...rules].join(', '), [...cameras].join(', '), reach].filter(Boolean).join(' · ');
}
