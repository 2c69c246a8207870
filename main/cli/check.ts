import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { type AnalysisConfig, parseConfig } from '../../core/analysis/config';
import { junitReport } from '../../core/report/junit';
import { reportLines } from '../../core/report/text';
import { makeReport, type Report } from '../../core/report/verdict';
import type { Source } from '../../core/source';
import { InputError, messageOf } from '../../protocol/errors';
import type { LogMessage } from '../../protocol/messages';
import { isSameFile, systemReason } from '../files/disk-file';
import { openFile } from '../files/open';
import { addImportFlags, type ImportFlags, importFlagsOf, openWithFlags } from './import-flags';
import { printable } from './terminal';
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
    .argument('<file>', 'any file that the app opens');
  addCheckFlags(command).action(run);
}

export function addCheckFlags(command: Command): Command {
  command
    .option('--config <file>', 'thresholds, severities and budgets, as JSON')
    .option('--allow-incomplete', 'judge the frames that are there, of a run that is cut off or damaged')
    .option('--json', 'print JSON')
    .option('--junit <file>', 'also write JUnit XML')
    .option('--html <file>', 'also write a report with pictures, as one page');
  return addImportFlags(command);
}

async function run(path: string, flags: CheckFlags): Promise<void> {
  await refuseToReplace([path, flags.level, flags.config], flags);
  const config = flags.config === undefined ? {} : await readConfig(flags.config);
  // Loaded on demand: three would slow the start of every command.
  const { Analyzer } = await import('../../core/analysis/analyzer');
  const analyzer = new Analyzer(config);
  const source = await openWithFlags(path, flags, openingToJudge(config));
  await pour(source, analyzer);
  const report = makeReport(basename(path), analyzer.finish(), config, {
    truncated: source.report.truncated,
    allowIncomplete: flags.allowIncomplete,
  });
  // A run that recorded nothing must not pass. One that lost all its frames fails as incomplete.
  if (report.summary.frames === 0 && report.passed) throw new InputError(`${path}: there are no frames to check`);
  const text = flags.json ? JSON.stringify(report, null, 2) : reportLines(report).map(printable).join('\n');
  process.stdout.write(`${text}\n`);
  if (flags.junit !== undefined) await writeReport(flags.junit, junitReport(report));
  if (flags.html !== undefined)
    await writeReport(flags.html, await illustrated(report, () => openFile(path, importFlagsOf(flags))));
  if (!report.passed) process.exitCode = 1;
}

async function pour(source: Source, into: { push(message: LogMessage): void }): Promise<void> {
  for await (const group of source.messages) for (const message of group) into.push(message);
}

/** `open` gives the run once more, for the pictures of its findings. */
export async function illustrated(report: Report, open: () => Promise<Source> | Source): Promise<string> {
  const { Illustrator } = await import('../../core/report/illustrator');
  const { htmlReport } = await import('../../core/report/html');
  const illustrator = new Illustrator(report.findings);
  if (report.findings.length > 0) await pour(await open(), illustrator);
  return htmlReport(report, illustrator.illustrations);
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
