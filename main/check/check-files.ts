import type { AnalysisConfig } from '../../core/analysis/config';
import { Atlas } from '../../core/playtests/atlas';
import { type TroubleMap, troubleMaps } from '../../core/playtests/trouble-map';
import { type Batch, makeBatch, type Unreadable } from '../../core/report/batch';
import type { Report } from '../../core/report/verdict';
import type { SourceReport } from '../../core/source';
import { type Found, namesOf } from './find-files';
import { inThreads, type PoolOptions } from './pool';
import type { FileToRead } from './tasks';

export type FileToCheck = Found & FileToRead;

export interface CheckOptions extends PoolOptions {
  config: AnalysisConfig;
  allowIncomplete?: boolean;
  /** Puts an error into words for whoever asked. */
  explain(error: unknown): string;
  /** Called for each file in turn, with how it was read or why it could not be. */
  onFile(file: FileToCheck, outcome: { read: SourceReport } | { why: string }, share: number): void;
}

export interface CheckedFiles {
  batch: Batch;
  maps: TroubleMap[];
  sources: Map<Report, FileToRead>;
}

/** Checks files on every core. Of each it keeps the findings, and neither its frames nor its level. */
export async function checkFiles(files: FileToCheck[], options: CheckOptions): Promise<CheckedFiles> {
  const { config, allowIncomplete, explain, onFile, signal } = options;
  const names = namesOf(files.map(({ path, name }) => name ?? path));
  const orders = files.map((each, i) => ({ ...each, file: names[i], config, allowIncomplete, isMapped: true }));
  const atlas = new Atlas();
  const sources = new Map<Report, FileToRead>();
  const unreadable: Unreadable[] = [];
  let done = 0;
  for await (const outcome of inThreads('check', orders, options)) {
    signal?.throwIfAborted();
    const order = orders[done++];
    if (outcome.status === 'fulfilled') {
      const { report, read, visits } = outcome.value;
      atlas.add(report, visits);
      sources.set(report, order);
      onFile(order, { read }, done / files.length);
    } else {
      const [said, label] = [explain(outcome.reason), `${order.name ?? order.path}: `];
      const why = order.why ?? (said.startsWith(label) ? said.slice(label.length) : said);
      unreadable.push({ file: order.file, why });
      onFile(order, { why }, done / files.length);
    }
  }
  return { batch: makeBatch([...sources.keys()], unreadable), maps: troubleMaps(atlas.levels), sources };
}
