import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { connect } from '../../agent/node';
import { Camscope } from '../support/command';
import { standardGame } from '../support/standard-frame';
import { terrain } from '../support/terrain';
import { report, round } from './tools';

/** `RUNS=10 MINUTES=1 npm run bench -- playtests` tries it small. */
const RUNS = Number(process.env.RUNS ?? 100);
const MINUTES = Number(process.env.MINUTES ?? 10);
/** The peers get this many of the runs, and at least enough to keep every core busy. */
const FEW = Math.min(RUNS, Math.max(Math.round(RUNS / 5), 2 * availableParallelism()));
/** Making a run takes longer than checking it, so the folder holds only so many different ones. */
const PLAYS = 3;
const LEVEL_TRIANGLES = 50_000;

/** Makes the command say what it has used, in all its threads. */
const METER = `if (require('node:worker_threads').isMainThread)
  process.on('exit', () => console.error('Used: ' + JSON.stringify(process.resourceUsage())));`;

/** The standard frame over a level, with a pop every few seconds. */
async function recordPlay(path: string, framesToPop: number) {
  const recorder = new Camscope(['record', '--port', '0', '--once', '--out', path]);
  const scope = connect({ url: await recorder.printed('Listening'), name: 'standard', simulated: true });
  const update = standardGame(scope);
  scope.mesh('ground', terrain(LEVEL_TRIANGLES));
  for (let frame = 1; frame <= MINUTES * 3600; frame++) {
    scope.frame(1 / 60, (dt) => update(frame % framesToPop === 0 ? 10 * dt : dt));
    if (frame % 600 === 0) await scope.flush(60_000);
  }
  await scope.close(60_000);
  await recorder.exited;
}

async function check(folder: string, runs: number, ...flags: string[]) {
  const start = performance.now();
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(join(folder, 'meter.cjs'))}` };
  const command = new Camscope(['check', join(folder, `${runs} runs`), '--json', ...flags], { env });
  await command.exited;
  const seconds = (performance.now() - start) / 1000;
  const { runs: reports, levels } = JSON.parse(command.stdout);
  const whole = reports.filter(({ summary }) => summary.frames === MINUTES * 3600);
  if (whole.length !== runs || levels.length !== 1) throw new Error('check did not put every frame on one map');
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(/^Used: (.*)/m.exec(command.stderr)[1]);
  const findings = reports.reduce((sum, run) => sum + run.findings.length, 0);
  return { seconds, findings, cores: (userCPUTime + systemCPUTime) / 1e6 / seconds, megabytes: maxRSS / 1024 };
}

export default async function (folder: string) {
  writeFileSync(join(folder, 'meter.cjs'), METER);
  const play = (i: number) => join(folder, `play-${i % PLAYS}.mcap`);
  for (let i = 0; i < PLAYS; i++) await recordPlay(play(i), 300 + 70 * i);
  for (const runs of new Set([FEW, RUNS])) {
    mkdirSync(join(folder, `${runs} runs`));
    for (let i = 0; i < runs; i++) linkSync(play(i), join(folder, `${runs} runs`, `run-${i}.mcap`));
  }
  const alone = await check(folder, FEW, '--threads', '1');
  const few = await check(folder, FEW);
  const all = await check(folder, RUNS);
  const gain = alone.seconds / FEW / (all.seconds / RUNS);
  report(
    `${RUNS} runs of ${MINUTES} min, with ${all.findings} findings`,
    `${round(all.seconds)} s, with ${round(all.cores, 2)} of ${availableParallelism()} cores busy`,
  );
  report(
    `a run, against one thread on ${FEW} of them`,
    `${round(all.seconds / RUNS)} s against ${round(alone.seconds / FEW)} s: ${round(gain, 2)}× as fast`,
  );
  report(
    `peak memory, against ${FEW} runs`,
    `${round(all.megabytes)} MB against ${round(few.megabytes)} MB: ${round(all.megabytes / few.megabytes)}×`,
  );
}
