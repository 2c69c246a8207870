import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Camscope, camscope } from '../support/command';
import { HOUR, median, paced, report, round, startGame } from './tools';

/** Writing the whole hour as text takes over a gigabyte, so a part of it stands for the whole. */
const TEXT_SECONDS = 180;
const TRIES = 5;

async function seconds(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export default async function (folder: string) {
  const path = join(folder, 'hour.mcap');
  const recorder = new Camscope(['record', '--port', '0', '--once', '--out', path]);
  const { scope, tick } = await startGame(await recorder.printed('Listening'));
  // It never waits for the hub, so a hub that is too slow shows as dropped frames.
  const sending = await seconds(async () => {
    await paced(HOUR, 6000, tick);
    await scope.close(60_000);
  });
  await recorder.exited;
  const { frames, dropped } = JSON.parse((await camscope('info', path, '--json')).stdout);
  report('an hour, sent', `${round(3600 / sending)}× real time: ${frames} frames, ${dropped} dropped`);

  const text = join(folder, 'part.jsonl');
  await camscope('export', path, '--out', text, '--to', String(TEXT_SECONDS));
  const [bytes, textBytes] = [statSync(path).size, (statSync(text).size * 3600) / TEXT_SECONDS];
  report(
    'on disk',
    `${round(bytes / 1e6)} MB; as JSON lines ${round(textBytes / 1e6)} MB, ${round(textBytes / bytes)}× as much`,
  );

  const lines = readFileSync(text, 'utf8')
    .split('\n')
    .filter((line) => line.includes('"type":"frame"'));
  const minute = join(folder, 'minute.mcap');
  await camscope('export', path, '--out', minute, '--to', '60');
  const times = { check: [], parse: [], hour: [], minute: [] };
  for (let turn = 0; turn < TRIES; turn++) {
    times.parse.push(
      await seconds(async () => {
        for (let i = 0; i < frames; i++) JSON.parse(lines[i % lines.length]);
      }),
    );
    // It never leans on stored findings.
    times.check.push(
      await seconds(async () => {
        const { summary } = JSON.parse((await camscope('check', path, '--json')).stdout);
        if (summary.frames !== frames) throw new Error('check did not read every frame');
      }),
    );
    times.hour.push(await seconds(() => camscope('info', path)));
    times.minute.push(await seconds(() => camscope('info', minute)));
  }
  const [check, parse, ofHour, ofMinute] = Object.values(times).map(median);
  report('camscope check', `${round(check)} s; JSON.parse ${round(parse)} s: ${round(check / parse, 2)}×`);
  report('camscope info', `${round(ofHour)} s; of a minute ${round(ofMinute)} s: ${round(ofHour / ofMinute, 2)}×`);
}
