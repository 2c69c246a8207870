import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import type { AnalysisConfig } from '../../core/analysis/config';
import { figure } from '../../core/analysis/words/units';
import { clip } from '../../core/export/clip';
import { RunModel, withoutShape } from '../../core/model/model';
import type { Axis } from '../../core/tuning/axis';
import type { Outcome } from '../../core/tuning/outcome';
import type { Found } from '../../core/tuning/search';
import { MOST_AXES, REPLAY_LIMITS, REPLAYS_PER_VALUE } from '../../core/tuning/search-limits';
import { foundHeadline, foundNotes, OFFER_TITLES, outcomeText, valuesText } from '../../core/tuning/search-text';
import { type TunedValues, tuningJson } from '../../core/tuning/values';
import { InputError } from '../../protocol/errors';
import { inFile } from '../files/disk-file';
import { writeAtomically } from '../files/stored';
import { DIST } from '../paths';
import { type Experiment, type RecordedPlay, readPlay, tryAgain } from '../replay/experiment';
import { readConfig } from './check';
import { openWithFlags } from './import-flags';
import { addPlayFlags, type PlayFlags, readTuning, valuesOf } from './replay-flags';
import { INTERRUPTED, interrupted, printable } from './terminal';

const REPORT_VERSION = 1;

type Range = Required<Pick<Axis, 'path' | 'min' | 'max'>>;

interface TuneFlags extends PlayFlags {
  vary: Range[];
  out: string;
  problem?: string[];
  replays?: number;
  config?: string;
  json?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('tune')
    .description('replay a recording with other values until its problems are gone, and write them to a tuning file')
    .argument('<file>', 'a recording with a tape')
    .requiredOption('--vary <path=min:max...>', 'the tunables to vary, and their ranges', parseRange)
    .requiredOption('--out <file>', 'the tuning file to write; its other values are kept')
    .option('--problem <id...>', 'seek only these problems, or those whose ids begin so')
    .option(
      '--replays <count>',
      `the most replays to spend (default: ${REPLAYS_PER_VALUE} for each value)`,
      parseReplays,
    )
    .option('--config <file>', 'thresholds, severities and what is accepted, as JSON')
    .option('--json', 'print JSON');
  addPlayFlags(command).action(run);
}

function parseRange(text: string, others: Range[] = []): Range[] {
  const [, path, ...ends] = /^(.+)=([^:=]+):([^:=]+)$/s.exec(text) ?? [];
  const [min, max] = ends.map((end) => (end.trim() ? Number(end) : Number.NaN));
  if (!Number.isFinite(min + max)) throw new InvalidArgumentError('It must look like camera/near=0.05:1.');
  if (min >= max) throw new InvalidArgumentError('Its range must end above its start.');
  if (others.some((other) => other.path === path.trim()))
    throw new InvalidArgumentError('That tunable is given twice.');
  if (others.length === MOST_AXES)
    throw new InvalidArgumentError(`At most ${MOST_AXES} tunables can be varied at once.`);
  return [...others, { path: path.trim(), min, max }];
}

function parseReplays(text: string): number {
  const { least, most } = REPLAY_LIMITS;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be from ${least} to ${most}.`);
}

async function run(path: string, flags: TuneFlags): Promise<void> {
  const config = flags.config === undefined ? {} : await readConfig(flags.config);
  const given = valuesOf(flags);
  const kept = (): TunedValues => (existsSync(flags.out) ? readTuning(flags.out) : {});
  // Now, and not after minutes of replaying. So no other kind of file is written over.
  kept();
  const interrupt = new AbortController();
  void interrupted().then(() => interrupt.abort());
  const found = await search(path, flags, config, given, interrupt.signal).catch((error) => {
    if (interrupt.signal.aborted) return undefined;
    throw error instanceof InputError && !error.message.startsWith(path) ? inFile(path, error) : error;
  });
  const passed = (found?.offers[0]?.left ?? found?.sought)?.length === 0;
  process.exitCode = interrupt.signal.aborted ? INTERRUPTED : passed ? 0 : 1;
  if (!found) return;
  const values = { ...given, ...found.offers[0]?.values };
  const report = { version: REPORT_VERSION, passed, values, ...found };
  const text = flags.json ? JSON.stringify(report, null, 2) : linesOf(found).map(printable).join('\n');
  process.stdout.write(`${text}\n`);
  if (found.wasStopped) return;
  writeAtomically(flags.out, tuningJson({ ...kept(), ...values }));
  if (!flags.json)
    process.stdout.write(`${printable(`Wrote ${valuesText(values) || 'no new value'} to ${flags.out}.`)}\n`);
}

async function search(
  path: string,
  flags: TuneFlags,
  config: AnalysisConfig,
  given: TunedValues,
  signal: AbortSignal,
): Promise<Found> {
  // Loaded on demand: the minimiser would slow the start of every command.
  const { findValues } = await import('../../core/tuning/search');
  const { vary, problem: ids, url, browserPath, replays = REPLAYS_PER_VALUE * vary.length } = flags;
  const plays = new Map<number | undefined, RecordedPlay>();
  let axes: Axis[] | undefined;
  let played = 0;
  return findValues({
    ...{ replays, signal },
    async replay(values, to = flags.to) {
      const play =
        plays.get(to) ?? (await readPlay(clip(await openWithFlags(path, {}, { signal }), { to }).messages, config));
      plays.set(to, play);
      const what = valuesText(values) || 'nothing changed';
      process.stderr.write(`${printable(`Replay ${++played} of at most ${replays}, with ${what}`)}\n`);
      const trial = { dist: DIST, url, browserPath, signal, values: { ...given, ...values }, traces: false };
      const experiment = await tryAgain(play, config, trial);
      axes ??= await axesOf(vary, experiment);
      return experiment.take;
    },
    axes: () => axes ?? [],
    seek(faults) {
      const sought = faults.filter(({ problem }) => ids?.some((id) => `${problem}/`.startsWith(`${id}/`)) ?? true);
      const known = [...new Set(faults.map(({ problem }) => problem))].join(', ');
      if (played === 1 && sought.length === 0 && known)
        throw new InputError(`it has no problem ${ids?.join(' or ')}. It has ${known}`);
      return sought;
    },
    onTrial: (_, outcome) => process.stderr.write(`  ${outcomeText(outcome)}\n`),
  });
}

/** From the game as its code is now. It throws if the replay with nothing changed is no ground to search on. */
async function axesOf(ranges: Range[], { messages, proof }: Experiment): Promise<Axis[]> {
  if (proof.broken) throw new InputError(`no search can be made on it: ${proof.broken.why}`);
  const model = new RunModel(withoutShape);
  for await (const group of messages()) for (const message of group) model.add(message);
  const numbers = model.tunables.values().filter(({ value, choices }) => typeof value === 'number' && !choices);
  return ranges.map(({ path, ...range }) => {
    const tunable = numbers.find((other) => other.path === path);
    if (!tunable)
      throw new InputError(
        `the game has no number "${path}" to vary. It has ${numbers.map((each) => each.path).join(', ') || 'none'}`,
      );
    const [min, max] = [Math.max(range.min, tunable.min ?? -Infinity), Math.min(range.max, tunable.max ?? Infinity)];
    if (min >= max)
      throw new InputError(
        `the game keeps "${path}" from ${tunable.min ?? -Infinity} to ${tunable.max ?? Infinity}, outside that range`,
      );
    return { path, min, max, step: tunable.step, present: model.tunedValue(path) ?? tunable.value };
  });
}

function linesOf(found: Found): string[] {
  const { sought, unchanged, offers } = found;
  const figures = ({ meanLag, rmsJerk }: Outcome): string =>
    [meanLag !== undefined && `; lag ${figure(meanLag)} m`, rmsJerk !== undefined && `; jerk ${figure(rmsJerk)} m/s³`]
      .filter(Boolean)
      .join('');
  return [
    ...sought.map(({ id, message }) => `${id}: ${message}`),
    foundHeadline(found),
    ...(unchanged && offers.length > 0 ? [`  As played: ${outcomeText(unchanged)}${figures(unchanged)}`] : []),
    ...offers.flatMap((offer) => [
      `  ${OFFER_TITLES[offer.why]}: ${valuesText(offer.values)}`,
      `    ${outcomeText(offer)}${figures(offer)}`,
    ]),
    ...foundNotes(found),
  ];
}
