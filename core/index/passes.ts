import type { AnalysisConfig } from '../analysis/config';
import { entry } from '../maps';
import type { Page } from '../timeline/page';
import { Indexer, type Piece } from './indexer';
import type { Findings } from './run-index';
import type { Totals } from './totals';

/** A call on one pass over a run. The first call with a number starts that pass. */
export interface PassCall {
  pass: number;
  config: AnalysisConfig;
  findingsOnly: boolean;
  /** With none, the pass ends. */
  pieces?: Piece[];
  wantsFindings?: boolean;
}

export interface PassAnswer {
  /** One for each piece. */
  pages: (Page | undefined)[];
  findings?: Findings;
  totals?: Totals;
}

/** Answers calls, wherever the indexers run. */
export function createPasses(): (call: PassCall) => PassAnswer {
  const indexers = new Map<number, Indexer>();
  return ({ pass, config, findingsOnly, pieces, wantsFindings }) => {
    const indexer = entry(indexers, pass, () => new Indexer(config, findingsOnly));
    if (!pieces) indexers.delete(pass);
    const pages = (pieces ?? []).map((piece) => indexer.add(piece));
    return wantsFindings ? { pages, findings: indexer.findings(), totals: indexer.totals() } : { pages };
  };
}
