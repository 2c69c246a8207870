import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { type AnalysisConfig, parseConfig } from '../../core/analysis/config';
import { type Batch, makeBatch, type Unreadable } from '../../core/report/batch';
import type { Illustration } from '../../core/report/illustrator';
import { junitReport } from '../../core/report/junit';
import { toIllustrate } from '../../core/report/moments';
import { reportLines } from '../../core/report/text';
import { makeReport, type Report } from '../../core/report/verdict';
import type { Source } from '../../core/source';
import { InputError, messageOf } from '../../protocol/errors';
import type { LogMessage } from '../../protocol/messages';
import { isSameFile, systemReason } from '../files/disk-file';
import { openFile } from '../files/open';
import { addImportFlags, type ImportFlags, importFlagsOf, openWithFlags } from './import-flags';
import { BAD_USAGE, errorText, printable, warn } from './terminal';
import { openingToJudge } from './threads';

export interface CheckFlags extends ImportFlags {
  config?: string;
  json?: boolean;
  junit?: string;
  html?: string;
  allowIncomplete?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('check')
    .description('find camera faults, and exit with 1 if there are more than the budget allows')
    .argument('<file...>', 'any files that the app opens');
  addCheckFlags(command).action(run);
}

export function addCheckFlags(command: Command): Command {
  command
    .option('--config <file>', 'thresholds, severities, budgets and what is accepted, as JSON')
    .option('--allow-incomplete', 'judge the frames that are there, of a run that is cut off or damaged')
    .option('--json', 'print JSON')
    .option('--junit <file>', 'also write JUnit XML')
    .option('--html <file>', 'also write a report with pictures, as one page');
  return addImportFlags(command);
}

async function run(paths: string[], flags: CheckFlags): Promise<void> {
  await refuseToReplace([...paths, flags.level, flags.config], flags);
  const config = flags.config === undefined ? {} : await readConfig(flags.config);
  const pathOf = new Map<Report, string>();
  const unreadable: Unreadable[] = [];
  for (const [i, file] of namesOf(paths).entries()) {
    try {
      pathOf.set(await checkFile(paths[i], file, flags, config), paths[i]);
    } catch (error) {
      if (paths.length === 1) throw error;
      const said = errorText(error);
      const why = said.startsWith(`${paths[i]}: `) ? said.slice(`${paths[i]}: `.length) : said;
      warn(`${paths[i]}: ${why}`);
      unreadable.push({ file, why });
    }
  }
  const batch = makeBatch([...pathOf.keys()], unreadable);
  const whole = paths.length === 1 ? batch.runs[0] : batch;
  const text = flags.json ? JSON.stringify(whole, null, 2) : reportLines(batch).map(printable).join('\n');
  process.stdout.write(`${text}\n`);
  if (flags.junit !== undefined) await writeReport(flags.junit, junitReport(batch));
  const open = (report: Report): Promise<Source> => openFile(pathOf.get(report) as string, importFlagsOf(flags));
  if (flags.html !== undefined) await writeReport(flags.html, await illustrated(batch, open));
  if (!batch.passed) process.exitCode = unreadable.length > 0 ? BAD_USAGE : 1;
}

async function checkFile(path: string, name: string, flags: CheckFlags, config: AnalysisConfig): Promise<Report> {
  // Loaded on demand: three would slow the start of every command.
  const { Analyzer } = await import('../../core/analysis/analyzer');
  const analyzer = new Analyzer(config);
  const source = await openWithFlags(path, flags, openingToJudge(config));
  await pour(source, analyzer);
  const report = makeReport(name, analyzer.finish(), config, {
    truncated: source.report.truncated,
    allowIncomplete: flags.allowIncomplete,
  });
  // A run that recorded nothing must not pass. One that lost all its frames fails as incomplete.
  if (report.summary.frames === 0 && report.passed) throw new InputError(`${path}: there are no frames to check`);
  return report;
}

/** What a report calls each file: its name, or its path where two have one name. No two are called the same. */
export function namesOf(paths: string[]): string[] {
  return paths.map((path, i) => {
    const name = paths.some((other) => other !== path && basename(other) === basename(path)) ? path : basename(path);
    const repeats = paths.slice(0, i).filter((other) => other === path).length;
    return repeats > 0 ? `${name} (${repeats + 1})` : name;
  });
}

async function pour(source: Source, into: { push(message: LogMessage): void }): Promise<void> {
  for await (const group of source.messages) for (const message of group) into.push(message);
}

/** `open` gives a run once more, for the pictures of its findings. */
export async function illustrated(batch: Batch, open: (run: Report) => Promise<Source> | Source): Promise<string> {
  const { Illustrator } = await import('../../core/report/illustrator');
  const { htmlReport } = await import('../../core/report/html');
  const chosen = toIllustrate(batch.problems, batch.runs);
  const illustrations: Illustration[] = [];
  for (const report of batch.runs) {
    const illustrator = new Illustrator(report.findings.filter((finding) => chosen.has(finding)));
    if (illustrator.illustrations.length > 0) await pour(await open(report), illustrator);
    illustrations.push(...illustrator.illustrations);
  }
  return htmlReport(batch, illustrations);
}

export async function refuseToReplace(inputs: (string | undefined)[], { junit, html }: CheckFlags): Promise<void> {
  if (junit !== undefined && html !== undefined && resolve(junit) === resolve(html)) {
    throw new InputError('--junit and --html name the same file');
  }
  for (const out of [junit, html]) {
    for (const input of inputs) {
      if (out === undefined || input === undefined || !(await isSameFile(input, out))) continue;
      throw new InputError(`the report would replace ${input}, which is being read: choose another name`);
    }
  }
}

export async function readConfig(path: string): Promise<AnalysisConfig> {
  const bytes = await readFile(path).catch((error) => {
    throw new InputError(`cannot read ${path}: ${systemReason(error) ?? messageOf(error)}`);
  });
  return parseConfig(new TextDecoder().decode(bytes), path);
}

export async function writeReport(path: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${systemReason(error) ?? messageOf(error)}`);
  }
}
