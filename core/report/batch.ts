import { RULE_NAMES } from '../analysis/catalogue';
import type { Problem } from '../analysis/finding';
import { problemsOf } from '../analysis/problems/problems';
import { counted } from '../analysis/words/units';
import { REPORT_VERSION, type Report, tally, verdictLine } from './verdict';

export interface Unreadable {
  file: string;
  why: string;
}

/** The files of one command. With several, it is what `check --json` prints. */
export interface Batch<Run extends Report = Report> {
  version: typeof REPORT_VERSION;
  passed: boolean;
  /** Of all the files together. Each of their findings is named as `file#id`. */
  problems: Problem[];
  runs: Run[];
  unreadable: Unreadable[];
}

export function makeBatch<Run extends Report>(runs: Run[], unreadable: Unreadable[] = []): Batch<Run> {
  const named = runs.map(({ file, findings }) => findings.map((each) => ({ ...each, id: `${file}#${each.id}` })));
  const passed = unreadable.length === 0 && runs.every((run) => run.passed);
  return { version: REPORT_VERSION, passed, problems: problemsOf(...named), runs, unreadable };
}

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

/** "pop · main · in 2 of 3 files" */
export function scopeText(problem: Problem, batch: Batch): string {
  const findings = batch.runs.flatMap((run) => run.findings.filter((finding) => finding.problem === problem.id));
  const rules = new Set([problem.rule, ...findings.map(({ rule }) => rule)]);
  const cameras = new Set(findings.map(({ camera }) => camera).filter(Boolean));
  const files = fileCount(batch) > 1 ? `in ${problem.runs} of ${fileCount(batch)} files` : '';
  return [[...rules].join(', '), [...cameras].join(', '), files].filter(Boolean).join(' · ');
}
