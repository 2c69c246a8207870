import type { AnalysisResult, Finding, Problem } from '../../../core/analysis/finding';

/** A problem with its moments, as the panel lists them. */
export interface Row {
  problem: Problem;
  moments: Finding[];
}

/** Worst first. While a game is live its newest moments lead, as those are the ones that a person has just seen. */
export function rowsOf({ problems, findings }: AnalysisResult, isLive: boolean): Row[] {
  const rows = new Map(problems.map((problem): [string, Row] => [problem.id, { problem, moments: [] }]));
  for (const finding of isLive ? findings.toReversed() : findings) rows.get(finding.problem)?.moments.push(finding);
  return [...rows.values()];
}

export interface Hold {
  /** Problems and moments that are not yet shown join the list, at its end. */
  admitsNew: boolean;
  /** Whether one that the rules no longer list stays as it was. */
  keeps(gone: Finding | Problem): boolean;
}

/** The rows that are on screen, in the same order, with their present words. */
export function heldRows(shown: Row[], fresh: Row[], { admitsNew, keeps }: Hold): Row[] {
  function inPlace<T>(was: T[], is: T[], of: (item: T) => Finding | Problem): T[] {
    const unplaced = new Map(is.map((item) => [of(item).id, item]));
    const placed = was.flatMap((old) => {
      const item = unplaced.get(of(old).id);
      unplaced.delete(of(old).id);
      return item ? [item] : keeps(of(old)) ? [old] : [];
    });
    return admitsNew ? [...placed, ...unplaced.values()] : placed;
  }
  const before = new Map(shown.map(({ problem, moments }) => [problem.id, moments]));
  return inPlace(shown, fresh, ({ problem }) => problem).map(({ problem, moments }) => ({
    problem,
    moments: inPlace(before.get(problem.id) ?? moments, moments, (finding) => finding),
  }));
}

/** How many of the fresh moments a hold keeps off the screen. */
export function countWaiting(shown: Row[], fresh: Row[]): number {
  const ids = new Set(shown.flatMap(({ moments }) => moments.map(({ id }) => id)));
  return fresh.reduce((sum, { moments }) => sum + moments.filter(({ id }) => !ids.has(id)).length, 0);
}
