import { contest, KINDS } from './contest';
import { bundle, launchChromium, mainThreadClock, report, startSink } from './tools';

export default async function () {
  const sink = await startSink();
  const browser = await launchChromium();
  const [agent, contenders] = [await bundle('agent/browser.ts'), await bundle('test/bench/contenders.ts')];
  const pages = {};
  for (const kind of KINDS) {
    const page = await browser.newPage();
    await page.goto(`http://${sink.address}`);
    await page.addScriptTag({ content: `${agent}; const { connect } = bundled; ${contenders}` });
    await page.evaluate(
      `bundled.contender('${kind}', 'ws://${sink.address}', connect, WebSocket).then((made) => { window.game = made; })`,
    );
    pages[kind] = { page, clock: await mainThreadClock(page) };
  }
  report('Chromium', browser.version());
  await contest(async (kind, frames) => {
    const { page, clock } = pages[kind];
    const before = await clock();
    await page.evaluate(`game.play(${frames})`);
    return (await clock()) - before;
  });
  await browser.close();
  sink.stop();
}
