import type { Proof } from '../compare/proof';
import { changeText, fidelityLines, inOrder, proofHeadline, STATUS_LABELS, scopeOf } from '../compare/proof-text';
import { makeBatch } from './batch';
import { reportLines } from './text';
import type { Report } from './verdict';

/** What `replay --json` prints for a file: the report of `check` on the new take, and what that shows of the old. */
export interface ReplayReport extends Report {
  replay: Proof & { url: string; blocked: string[]; pageError?: string };
}

/** For a terminal, a line at a time. The verdict is last, where a CI log ends. */
export function replayLines(report: ReplayReport): string[] {
  const { replay } = report;
  const checked = reportLines(makeBatch([report]));
  const problems = inOrder(replay).map(
    (problem) => `  ${STATUS_LABELS[problem.status].padEnd(12)}${changeText(problem)} (${scopeOf(problem)})`,
  );
  return [
    ...checked.slice(0, -1),
    `Replayed at ${replay.url}`,
    ...[
      ...fidelityLines(replay),
      ...replay.blocked.map((did) => `Blocked: the game ${did}`),
      ...(replay.pageError ? [`The page threw: ${replay.pageError}`] : []),
    ].map((line) => `  ${line}`),
    '',
    proofHeadline(replay),
    ...problems,
    '',
    ...checked.slice(-1),
  ];
}
