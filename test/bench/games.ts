import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { camscope } from '../support/command';
import { paced, report, residentMegabytes, round, startApp, startGame } from './tools';

const PARTS = 4;
const PART_SECONDS = 15;

export default async function (folder: string) {
  const dataDir = join(folder, 'games');
  const app = await startApp(dataDir);
  const games = await Promise.all(Array.from({ length: 8 }, (_, i) => startGame(app.agentUrl, `game-${i}`)));
  const memory = [];
  for (let part = 0; part < PARTS; part++) {
    await paced(240 * PART_SECONDS, 240, () => games.map(({ tick }) => tick(1 / 240)));
    memory.push(round(residentMegabytes(app.command)));
  }
  await Promise.all(games.map(({ scope }) => scope.close()));
  await app.command.stop();
  let frames = 0;
  for (const name of readdirSync(join(dataDir, 'recordings'))) {
    frames += JSON.parse((await camscope('info', join(dataDir, 'recordings', name), '--json')).stdout).frames;
  }
  report('8 games at 240 Hz', `${frames} of ${8 * 240 * PART_SECONDS * PARTS} frames recorded`);
  report(`hub memory, every ${PART_SECONDS} s`, `${memory.join(', ')} MB`);
}
