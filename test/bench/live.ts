import { join } from 'node:path';
import { demoGame } from '../support/demo-game';
import {
  countPictures,
  launchChromium,
  mainThreadClock,
  median,
  paced,
  report,
  round,
  startApp,
  startGame,
} from './tools';

const SECONDS = 5;
const TRIES = 5;

/** What a game at 60 Hz costs the viewer's main thread, in the default layout. */
export default async function (folder: string) {
  const browser = await launchChromium();
  for (const [name, start] of Object.entries({ 'standard frame': startGame, "demo's tour": demoGame })) {
    const app = await startApp(join(folder, `live ${name}`));
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const pictures = await countPictures(page);
    await page.goto(app.viewerUrl);
    const game = await start(app.agentUrl);
    const play = () => paced(SECONDS * 60, 60, game.tick);
    const meters = [
      await mainThreadClock(page, ['Script', 'Layout', 'RecalcStyle']),
      await mainThreadClock(page),
      pictures,
    ];
    const read = () => Promise.all(meters.map((meter) => meter()));
    await play();
    const tries = [];
    for (let turn = 0; turn < TRIES; turn++) {
      const before = await read();
      await play();
      tries.push((await read()).map((now, i) => (now - before[i]) / SECONDS));
    }
    const [ours, all, drawn] = meters.map((_, i) => median(tries.map((each) => each[i])));
    report(
      `the ${name}, for each second`,
      `${round(ours)} ms of script and layout, ${round(all - ours)} ms of drawing and the rest, ${round(drawn, 2)} pictures`,
    );
    await page.close();
    await game.scope.close(0);
    await app.command.stop();
  }
  await browser.close();
}
