import { contest, KINDS } from './contest';
import { contenderPage, launchChromium, mainThreadClock, report, startSink } from './tools';

export default async function () {
  const sink = await startSink();
  const browser = await launchChromium();
  const pages = {};
  for (const kind of KINDS) {
    const page = await contenderPage(browser, sink.address, kind);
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
