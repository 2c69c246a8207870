import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Camscope, camscope } from '../support/command';
import { HOUR, paced, report, round, startGame } from './tools';

/** Writing the whole hour as text takes over a gigabyte, so a part of it stands for the whole. */
const TEXT_SECONDS = 180;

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

  const checking = await seconds(async () => {
    const { summary } = JSON.parse((await camscope('check', path, '--json')).stdout);
    if (summary.frames !== frames) throw new Error('check did not read every frame');
  });
  report('camscope check', `${round(checking)} s, ${round(3600 / checking)}× real time`);
}
