import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { type AnalysisConfig, parseConfig } from '../../core/analysis/config';
import { counted } from '../../core/analysis/words/units';
import { Atlas } from '../../core/playtests/atlas';
import { levelReport, troubleMaps } from '../../core/playtests/trouble-map';
import { makeBatch } from '../../core/report/batch';
import type { Illustration } from '../../core/report/illustrator';
import { junitReport } from '../../core/report/junit';
import { toIllustrate } from '../../core/report/moments';
import { reportLines } from '../../core/report/text';
import { InputError, messageOf } from '../../protocol/errors';
import { type CheckedFiles, checkFiles, type FileToCheck } from '../check/check-files';
import { arePlaytests, findFiles } from '../check/find-files';
import { inThreads } from '../check/pool';
import { checkFile, type FileToRead } from '../check/tasks';
import { isSameFile, systemReason } from '../files/disk-file';
import { addImportFlags, type ImportFlags, importFlagsOf, printRemarks } from './import-flags';
import { BAD_USAGE, errorText, Progress, printable, printJson, warn } from './terminal';
import { openingToJudge } from './threads';

export interface CheckFlags extends ImportFlags {
  config?: string;
  json?: boolean;
  junit?: string;
  html?: string;
  allowIncomplete?: boolean;
  threads?: number;
}

export function register(program: Command): void {
  const command = program
    .command('check')
    .description('find camera faults, and exit with 1 if there are more than the budget allows')
    .argument('<file...>', 'any files that the app opens, or folders of them')
    .option('--threads <count>', 'how many files to check at once (default: one for each core)', parseThreads);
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

function parseThreads(text: string): number {
  if (/^[1-9]\d{0,2}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 1 to 999.');
}

async function run(paths: string[], flags: CheckFlags): Promise<void> {
  const found = await findFiles(paths);
  await refuseToReplace([...found.map(({ path }) => path), flags.level, flags.config], flags);
  const config = flags.config === undefined ? {} : await readConfig(flags.config);
  const files = found.map((file) => ({ ...file, options: importFlagsOf(flags) }));
  const isOne = !arePlaytests(paths);
  const checked = isOne ? await checkOne(files[0], flags, config) : await checkMany(files, flags, config);
  const { batch, maps } = checked;
  if (flags.json) await printJson(isOne ? batch.runs[0] : { ...batch, levels: maps.map(levelReport) });
  else
    process.stdout.write(
      `${reportLines(batch, isOne ? [] : maps)
        .map(printable)
        .join('\n')}\n`,
    );
  if (flags.junit !== undefined) await writeReport(flags.junit, junitReport(batch));
  if (flags.html !== undefined) await writeReport(flags.html, await illustrated(checked, flags));
  if (!batch.passed) process.exitCode = batch.unreadable.length > 0 ? BAD_USAGE : 1;
}

/** One file is judged here while a thread decodes it, which is quicker than a thread that does both. */
async function checkOne(source: FileToRead, flags: CheckFlags, config: AnalysisConfig): Promise<CheckedFiles> {
  const { path } = source;
  const progress = new Progress(path);
  const { report, read, visits } = await checkFile(
    {
      ...source,
      file: basename(path),
      config,
      allowIncomplete: flags.allowIncomplete,
      isMapped: flags.html !== undefined,
    },
    { ...openingToJudge(config), onProgress: (fraction) => progress.show(fraction) },
  ).finally(() => progress.clear());
  printRemarks(path, read);
  const atlas = new Atlas();
  atlas.add(report, visits);
  return { batch: makeBatch([report]), maps: troubleMaps(atlas.levels), sources: new Map([[report, source]]) };
}

function checkMany(files: FileToCheck[], flags: CheckFlags, config: AnalysisConfig): Promise<CheckedFiles> {
  const progress = new Progress(counted(files.length, 'file'), 'Checking');
  return checkFiles(files, {
    ...{ config, allowIncomplete: flags.allowIncomplete, threads: flags.threads, explain: errorText },
    onFile({ path }, outcome, share) {
      progress.clear();
      if ('why' in outcome) warn(`${path}: ${outcome.why}`);
      else printRemarks(path, outcome.read);
      progress.show(share);
    },
  }).finally(() => progress.clear());
}

/** Each run that has a moment to draw is read once more. One that can no longer be read goes without pictures. */
async function illustrated({ batch, maps, sources }: CheckedFiles, { threads }: CheckFlags): Promise<string> {
  const { htmlReport } = await import('../../core/report/html');
  const chosen = toIllustrate(batch);
  const orders = [...sources]
    .map(([run, source]) => ({ ...source, findings: run.findings.filter((finding) => chosen.has(finding)) }))
    .filter(({ findings }) => findings.length > 0);
  const pictures: Illustration[] = [];
  let done = 0;
  for await (const outcome of inThreads('illustrate', orders, { threads })) {
    const { findings } = orders[done++];
    if (outcome.status === 'rejected') warn(errorText(outcome.reason));
    // What comes back from a thread is a copy.
    else pictures.push(...outcome.value.map((picture, i) => ({ ...picture, finding: findings[i] })));
  }
  return htmlReport(batch, pictures, maps);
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
