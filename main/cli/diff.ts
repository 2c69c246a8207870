import { type Command, InvalidArgumentError } from 'commander';
import { compareTakes } from '../../core/compare/comparison';
import type { Take } from '../../core/compare/take';
import { comparisonLines } from '../../core/compare/text';
import { clip, type TimeRange } from '../../core/export/clip';
import { InputError } from '../../protocol/errors';
import { inFile } from '../files/disk-file';
import { readConfig } from './check';
import { addImportFlags, type ImportFlags, openWithFlags } from './import-flags';
import { printable } from './terminal';

const DIFF_VERSION = 1;

interface DiffFlags extends ImportFlags {
  config?: string;
  json?: boolean;
  allowIncomplete?: boolean;
  rangeA?: TimeRange;
  rangeB?: TimeRange;
}

export function register(program: Command): void {
  const command = program
    .command('diff')
    .description('compare two runs, and exit with 1 if the second is worse, or either is incomplete')
    .argument('<a>', 'the run before: any file that the app opens')
    .argument('<b>', 'the run after')
    .option('--range-a <from:to>', 'only these game seconds of the first', parseRange)
    .option('--range-b <from:to>', 'only these game seconds of the second', parseRange)
    .option('--config <file>', "the rules' thresholds and severities, as for check")
    .option('--allow-incomplete', 'compare the frames that are there, of runs that are cut off or damaged')
    .option('--json', 'print JSON');
  addImportFlags(command).action(run);
}

function parseRange(text: string): TimeRange {
  const ends = text.split(':').map((end) => (end.trim() === '' ? undefined : Number(end)));
  const [from, to] = ends;
  if (ends.length === 2 && !ends.some(Number.isNaN) && !(Number(from) > Number(to))) return { from, to };
  throw new InvalidArgumentError('It must be two times in order, such as 10:25. Either may be left out.');
}

async function run(pathA: string, pathB: string, flags: DiffFlags): Promise<void> {
  const config = flags.config === undefined ? {} : await readConfig(flags.config);
  // Loaded on demand: three would slow the start of every command.
  const { measureTake } = await import('../../core/compare/take');
  const truncated: boolean[] = [];
  const measure = async (path: string, range: TimeRange = {}): Promise<Take> => {
    const source = clip(await openWithFlags(path, flags), range);
    const take = await measureTake(source.messages, config).catch((error) => {
      throw error instanceof InputError && !error.message.startsWith(path) ? inFile(path, error) : error;
    });
    // A run that recorded nothing must not pass.
    if (take.summary.frames === 0 && (flags.allowIncomplete || take.incomplete.length === 0))
      throw new InputError(`${path}: there are no frames to compare`);
    truncated.push(source.report.truncated);
    return take;
  };
  const comparison = compareTakes(await measure(pathA, flags.rangeA), await measure(pathB, flags.rangeB));
  const a = { file: pathA, truncated: truncated[0], ...comparison.a };
  const b = { file: pathB, truncated: truncated[1], ...comparison.b };
  const [nameA, nameB] = [a, b].map(({ file, truncated }) => (truncated ? `${file} (cut off)` : file));
  const passed =
    !comparison.regressed && (flags.allowIncomplete === true || a.incomplete.length + b.incomplete.length === 0);
  const text = flags.json
    ? JSON.stringify({ version: DIFF_VERSION, passed, ...comparison, a, b }, null, 2)
    : comparisonLines(comparison, nameA, nameB).map(printable).join('\n');
  process.stdout.write(`${text}\n`);
  if (!passed) process.exitCode = 1;
}
