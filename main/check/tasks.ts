import type { AnalysisConfig } from '../../core/analysis/config';
import type { Finding } from '../../core/analysis/finding';
import { tablesToJudge } from '../../core/analysis/tables';
import type { ImportOptions } from '../../core/import/options';
import type { Visit } from '../../core/playtests/visits';
import type { Illustration } from '../../core/report/illustrator';
import { makeReport, type Report } from '../../core/report/verdict';
import type { Source, SourceReport } from '../../core/source';
import { InputError } from '../../protocol/errors';
import { type OpenOptions, openFile } from '../files/open';

/** The work that a check does on one file, in whichever thread. The rules are loaded on demand, as three would slow every command. */

export interface FileToRead {
  path: string;
  /** Its real name, if it is a copy. */
  name?: string;
  options: ImportOptions & { level?: string };
}

export interface CheckOrder extends FileToRead {
  /** What the report calls it. */
  file: string;
  config: AnalysisConfig;
  allowIncomplete?: boolean;
  /** Where it went is wanted too. */
  isMapped: boolean;
}

export interface Checked {
  report: Report;
  read: SourceReport;
  visits: Visit[];
}

export async function checkFile(order: CheckOrder, how: OpenOptions = {}): Promise<Checked> {
  const { path, name, options, file, config, allowIncomplete } = order;
  const { Analyzer } = await import('../../core/analysis/analyzer');
  const { Visits } = await import('../../core/playtests/visits');
  const analyzer = new Analyzer(config);
  const visits = order.isMapped ? new Visits(analyzer.world) : undefined;
  const source = await openFile(path, { ...options, name, tables: tablesToJudge(config), ...how });
  for await (const group of source.messages) {
    for (const message of group) {
      analyzer.push(message);
      visits?.push(message);
    }
  }
  const { truncated, namesNoGame } = source.report;
  const game = namesNoGame ? undefined : analyzer.world.hello?.name;
  const report = makeReport(file, analyzer.finish(), config, { truncated, allowIncomplete, game });
  // A run that recorded nothing must not pass. One that lost all its frames fails as incomplete.
  if (report.summary.frames === 0 && report.passed)
    throw new InputError(`${name ?? path}: there are no frames to check`);
  return { report, read: source.report, visits: visits?.finish(report.findings) ?? [] };
}

/** Reads a run once more, as far as the last of some findings, for their pictures. */
export async function illustrate(source: Source, findings: Finding[]): Promise<Illustration[]> {
  const { Illustrator } = await import('../../core/report/illustrator');
  const illustrator = new Illustrator(findings);
  for await (const group of source.messages) {
    for (const message of group) illustrator.push(message);
    if (illustrator.isDone) break;
  }
  return illustrator.illustrations;
}

export const TASKS = {
  check: (order: CheckOrder): Promise<Checked> => checkFile(order),
  illustrate: async ({ path, options, findings }: FileToRead & { findings: Finding[] }): Promise<Illustration[]> =>
    illustrate(await openFile(path, options), findings),
};

export type Tasks = typeof TASKS;
