import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { seriesKey } from '../../core/timeline/series';
import { camscope, ROOT } from '../support/command';
import { opening } from './opening';
import {
  countPictures,
  HOUR,
  launchChromium,
  mainThreadClock,
  median,
  paced,
  report,
  round,
  startApp,
  startGame,
} from './tools';

const REDRAWS = 30;
/** Each figure but the live ones is the median of this many tries. */
const TRIES = 5;
const LONG = { timeout: 120_000 };
const PLOTS = [0, 1, 2, 3].map((chart) => ({
  id: String(chart),
  series: [0, 1, 2, 3, 4, 5].map((line) => seriesKey('value', `system/value${chart * 6 + line}`)),
}));

/** Runs a line of script in each of some animation frames, with `i` counting them. */
const eachFrame = (line: string) =>
  `(async () => { for (let i = 0; i < ${REDRAWS}; i++) { ${line}; await new Promise((done) => requestAnimationFrame(() => setTimeout(done))); } })()`;
const press = (key: string) =>
  `document.body.dispatchEvent(new KeyboardEvent('keydown', { key: ${key}, shiftKey: true, bubbles: true }))`;

async function busyMs(page: Page, work: () => Promise<unknown>) {
  const clock = await mainThreadClock(page);
  const before = await clock();
  await work();
  return (await clock()) - before;
}

/** The cost of one of the redraws that a script makes. Its first run only warms up. */
async function redrawMs(page: Page, script: (turn: number) => string) {
  const times = [];
  for (let turn = 0; turn <= TRIES; turn++) times.push(await busyMs(page, () => page.evaluate(script(turn))));
  return median(times.slice(1)) / REDRAWS;
}

/** The real app in Chromium, on a game that plays for an hour. */
export default async function (folder: string) {
  const dataDir = join(folder, 'viewer');
  mkdirSync(dataDir);
  writeFileSync(join(dataDir, 'settings.json'), JSON.stringify({ version: 1, preferences: { plots: PLOTS } }));
  let app = await startApp(dataDir);
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(LONG.timeout);
  const pictures = await countPictures(page);
  await page.goto(app.viewerUrl);
  const game = await startGame(app.agentUrl);
  let frames = 0;

  const costsAt = async (total: number) => {
    await page.keyboard.press('Home');
    await game.burst(total - frames);
    frames = total;
    await page.keyboard.press('l');
    await expect(page.getByTestId('cursor-frame')).toHaveText((frames - 1).toLocaleString('en-US'), LONG);
    await page.getByRole('tab', { name: 'Findings' }).click();
    await expect(page.getByTestId('value duration')).toHaveText(((frames - 1) / 60).toFixed(2), LONG);
    await page.getByRole('tab', { name: 'Inspector' }).click();
    await page.keyboard.press('z');
    const scrub = await redrawMs(page, (turn) => eachFrame(press(turn % 2 ? "'ArrowRight'" : "'ArrowLeft'")));
    await page.keyboard.press('l');
    await paced(120, 60, game.tick);
    const before = await pictures();
    const live = (await busyMs(page, () => paced(300, 60, game.tick))) / 5;
    const picture = (live * 5) / ((await pictures()) - before);
    frames += 420;
    return { scrub, live, picture };
  };
  const [minute, hour] = [await costsAt(3600), await costsAt(HOUR)];
  const compare = (key: string) =>
    `${round(minute[key])} ms at a minute, ${round(hour[key])} ms at an hour: ${round(hour[key] / minute[key], 2)}×`;
  report('scrubbing, main thread for a move', compare('scrub'));
  report('live, main thread for a second', compare('live'));
  report('live, main thread for a picture', compare('picture'));

  await game.scope.close();
  await expect(page.getByRole('status', { name: 'State of the run' })).toHaveText('ended');
  const [recording] = readdirSync(join(dataDir, 'recordings')).map((name) => join(dataDir, 'recordings', name));
  const files = { minute: join(folder, 'a-minute.mcap'), hour: join(folder, 'an-hour.mcap') };
  await camscope('export', recording, '--out', files.minute, '--to', '60');
  await camscope('export', recording, '--out', files.hour);
  await app.command.stop();
  await opening(page, dataDir, files);
  app = await startApp(dataDir, files.hour);
  await page.goto(app.viewerUrl);
  await expect(page.getByTestId('value position')).toBeVisible(LONG);
  await charts(page);
  await browser.close();
  await app.command.stop();
}

/** Each redraw changes the range, so nothing can be reused. */
async function charts(page: Page) {
  const others = page.getByRole('tab').filter({ hasNotText: 'Plots' });
  while ((await others.count()) > 0) await others.first().locator('.dv-default-tab-action').dispatchEvent('click');
  const canvas = page.locator('.plot canvas[role=img]');
  await expect(canvas).toHaveCount(4);
  const { width, height } = await canvas.first().boundingBox();
  const zoom = eachFrame(
    `document.querySelector('.plot canvas[role=img]').dispatchEvent(new WheelEvent('wheel', { deltaY: -0.2, ctrlKey: true, clientX: 200 }))`,
  );
  const ours = await redrawMs(page, () => zoom);

  await page.goto('about:blank');
  await page.addScriptTag({ path: join(ROOT, 'node_modules/uplot/dist/uPlot.iife.min.js') });
  await page.addStyleTag({ path: join(ROOT, 'node_modules/uplot/dist/uPlot.min.css') });
  await page.evaluate(`{
    const times = Float64Array.from({ length: ${HOUR} }, (_, i) => i / 60);
    const lines = [0, 1, 2, 3, 4, 5];
    const options = () => ({ width: ${width}, height: ${height}, scales: { x: { time: false } }, series: [{}, ...lines.map(() => ({ stroke: 'blue' }))] });
    const series = (n) => times.map((time) => 10 * Math.sin(time * (0.3 + n / 10) + n));
    window.charts = [0, 1, 2, 3].map((chart) => new uPlot(options(), [times, ...lines.map((line) => series(chart * 6 + line))], document.body));
  }`);
  const rescale = eachFrame(`for (const chart of charts) chart.setScale('x', { min: i / 2, max: 3600 - i / 2 })`);
  const theirs = await redrawMs(page, () => rescale);
  report(
    'redrawing 4 charts of 6 series over the hour',
    `${round(ours)} ms; uPlot ${round(theirs)} ms, ${round(theirs / ours, 2)}× as much`,
  );
}
