import { type Command, InvalidArgumentError } from 'commander';
import type { AnalysisConfig } from '../../core/analysis/config';
import { lackOfProof } from '../../core/compare/proof';
import { clip } from '../../core/export/clip';
import { makeBatch } from '../../core/report/batch';
import { junitReport } from '../../core/report/junit';
import { toIllustrate } from '../../core/report/moments';
import { type ReplayReport, replayLines } from '../../core/report/replay';
import { makeReport, type Report } from '../../core/report/verdict';
import { emptyReport, type Source } from '../../core/source';
import { InputError } from '../../protocol/errors';
import { namesOf } from '../check/find-files';
import { illustrate } from '../check/tasks';
import { inFile, isSameFile } from '../files/disk-file';
import { SAVE_FORMATS, saveFormatOf, saveSource } from '../files/save';
import { DIST } from '../paths';
import { readPlay, type Trial, tryAgain } from '../replay/experiment';
import { addCheckFlags, type CheckFlags, readConfig, refuseToReplace, writeReport } from './check';
import { openWithFlags } from './import-flags';
import { addPlayFlags, type PlayFlags, valuesOf } from './replay-flags';
import { INTERRUPTED, interrupted, Progress, printable } from './terminal';

const MAX_RATE = 1000;

interface ReplayFlags extends CheckFlags, PlayFlags {
  out?: string;
  rate?: number;
  mustProve?: boolean;
  trace: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('replay')
    .description("play recordings again on the game's code as it is now, and exit as check would on the new take")
    .argument('<file...>', 'recordings with a tape')
    .option('--out <file>', 'also write the new take, as a recording')
    .option('--rate <hz>', 'play the same input at this frame rate', parseRate)
    .option('--must-prove', 'also fail if the play goes elsewhere before it has proved anything, as CI should')
    .option('--no-trace', 'do not look for the lines that move the camera, which is quicker');
  addCheckFlags(addPlayFlags(command)).action(run);
}

function parseRate(text: string): number {
  if (Number(text) >= 1 && Number(text) <= MAX_RATE) return Number(text);
  throw new InvalidArgumentError(`It must be from 1 to ${MAX_RATE} frames a second.`);
}

async function run(paths: string[], flags: ReplayFlags): Promise<void> {
  await checkOutputs(paths, flags);
  const config = flags.config === undefined ? {} : await readConfig(flags.config);
  // Stopping by a signal lets the browser be closed.
  const interrupt = new AbortController();
  void interrupted().then(() => interrupt.abort());
  const trial: Trial = {
    ...{ dist: DIST, url: flags.url, browserPath: flags.browserPath, signal: interrupt.signal },
    ...{ values: valuesOf(flags), hz: flags.rate, traces: flags.trace },
  };
  const reports: ReplayReport[] = [];
  try {
    for (const [i, name] of namesOf(paths).entries()) {
      const report = await replayFile(paths[i], name, flags, config, trial);
      if (!flags.json)
        process.stdout.write(`${reports.length > 0 ? '\n' : ''}${replayLines(report).map(printable).join('\n')}\n`);
      reports.push(report);
    }
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
    process.exitCode = INTERRUPTED;
    return;
  }
  const batch = makeBatch(reports);
  const whole = reports.length === 1 ? reports[0] : batch;
  if (flags.json) process.stdout.write(`${JSON.stringify(whole, null, 2)}\n`);
  else if (reports.length > 1)
    process.stdout.write(
      `\n${reports.filter((report) => report.passed).length} of ${reports.length} replays passed.\n`,
    );
  if (flags.junit !== undefined) await writeReport(flags.junit, junitReport(batch));
  if (!batch.passed) process.exitCode = 1;
}

async function replayFile(
  path: string,
  name: string,
  flags: ReplayFlags,
  config: AnalysisConfig,
  trial: Trial,
): Promise<ReplayReport> {
  const progress = new Progress(path, 'Replaying');
  try {
    const source = await openWithFlags(path, flags, { signal: trial.signal });
    const play = await readPlay(clip(source, { to: flags.to }).messages, config);
    const experiment = await tryAgain(play, config, { ...trial, onProgress: (fraction) => progress.show(fraction) });
    const {
      take: { track: _, replayed: __, ...result },
      proof,
      url,
      blocked,
      pageError,
    } = experiment;
    const lack = flags.mustProve && !proof.broken ? lackOfProof(proof) : undefined;
    const incomplete = lack ? [...result.incomplete, lack] : result.incomplete;
    const report = makeReport(name, { ...result, incomplete }, config, {
      ...flags,
      truncated: source.report.truncated,
    });
    const open = (): Source => ({ report: emptyReport('recording'), messages: experiment.messages() });
    if (flags.out !== undefined) await saveSource(open(), flags.out, { config, signal: trial.signal });
    if (flags.html !== undefined) await writeReport(flags.html, await illustrated(report, open()));
    return { ...report, replay: { url, ...proof, blocked, pageError } };
  } catch (error) {
    throw error instanceof InputError && !error.message.startsWith(path) ? inFile(path, error) : error;
  } finally {
    progress.clear();
  }
}

async function illustrated(report: Report, take: Source): Promise<string> {
  const { htmlReport } = await import('../../core/report/html');
  const batch = makeBatch([report]);
  return htmlReport(batch, await illustrate(take, [...toIllustrate(batch)]));
}

/** Now, and not after minutes of replaying. */
async function checkOutputs(paths: string[], flags: ReplayFlags): Promise<void> {
  const { out, html } = flags;
  const inputs = [...paths, flags.level, flags.config, flags.tuning];
  await refuseToReplace(inputs, flags);
  if (paths.length > 1 && (out ?? html) !== undefined)
    throw new InputError(`${out === undefined ? '--html' : '--out'} holds one replay, so give one file`);
  if (out === undefined) return;
  if (!saveFormatOf(out)) throw new InputError(`the name of --out must end in one of ${SAVE_FORMATS}`);
  for (const input of inputs) {
    if (input !== undefined && (await isSameFile(input, out)))
      throw new InputError(`--out would replace ${input}, which is being read: choose another name`);
  }
}
