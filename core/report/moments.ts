import type { Finding, Problem } from '../analysis/finding';
import { isWorse } from '../analysis/problems/problems';
import { type Batch, runsOf } from './batch';
import type { Report } from './verdict';

/** One finding of a problem, and the run that it is in. */
export interface Moment {
  run: Report;
  finding: Finding;
}

/** A report draws this many moments, which keeps it to a few megabytes. */
export const MOST_ILLUSTRATED = 100;

/** File by file, in order of time. */
export function momentsOf({ id }: Problem, runs: Report[]): Moment[] {
  return runs.flatMap((run) =>
    run.findings.filter(({ problem }) => problem === id).map((finding) => ({ run, finding })),
  );
}

export function worstFirst<Each extends Moment>(moments: Each[]): Each[] {
  return moments.toSorted((a, b) => Number(isWorse(b.finding, a.finding)) - Number(isWorse(a.finding, b.finding)));
}

/** The findings that get pictures. The problems take turns, and a note has a second only when no fault wants one. */
export function toIllustrate(batch: Batch): Set<Finding> {
  const turns = batch.problems.flatMap((problem) =>
    worstFirst(momentsOf(problem, runsOf(problem, batch)))
      // A slow zone looks like nothing in the level.
      .filter(({ finding }) => finding.rule !== 'over-budget')
      .map(({ finding }, turn) => ({ finding, turn, waits: turn > 0 && finding.severity === 'info' })),
  );
  turns.sort((a, b) => Number(a.waits) - Number(b.waits) || a.turn - b.turn);
  return new Set(turns.slice(0, MOST_ILLUSTRATED).map(({ finding }) => finding));
}
