import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { choose } from '../e2e/fixtures';
import { median, report, round, startApp, watchTasks } from './tools';

const TRIES = 5;
/** Reading ahead goes on for a while, and its tasks count too. */
const AFTERWARDS_MS = 2000;

/** Until the timeline reaches to the run's end, its findings are there, and the first frame is drawn. */
const untilShown = (seconds: number) => `(async () => {
  const isThere = () => Number(document.querySelector('[aria-label=Cursor]')?.ariaValueMax) >= ${seconds - 1}
    && /problem/.test(document.querySelector('.top-bar').textContent)
    && document.querySelector('[data-testid="value position"]');
  while (!isThere()) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
})()`;

/** Opens a file with the command, and then again from the start screen of the app that that has started. */
async function openTwice(page: Page, dataDir: string, path: string, seconds: number) {
  let start = performance.now();
  const app = await startApp(dataDir, path);
  await page.goto(app.viewerUrl);
  await page.evaluate(untilShown(seconds));
  const byCommand = performance.now() - start;

  await choose(page, 'File', 'Close this run');
  await page.reload();
  await page.locator('.recent').first().waitFor();
  const longestTaskMs = await watchTasks(page);
  start = performance.now();
  await page.evaluate(`document.querySelector('.recent[title$="${basename(path)}"]').click(); ${untilShown(seconds)}`);
  const byClick = performance.now() - start;
  await sleep(AFTERWARDS_MS);
  const longest = await longestTaskMs();
  await page.goto('about:blank');
  await app.command.stop();
  return { byCommand, byClick, longest };
}

export async function opening(page: Page, dataDir: string, files: { minute: string; hour: string }) {
  const [minutes, hours] = [[], []];
  for (let turn = 0; turn < TRIES; turn++) {
    minutes.push(await openTwice(page, dataDir, files.minute, 60));
    hours.push(await openTwice(page, dataDir, files.hour, 3600));
  }
  for (const [key, what] of Object.entries({
    byCommand: 'opening with the command, with the findings',
    byClick: 'opening in the running app, likewise',
    longest: 'its longest task, if over 50 ms',
  })) {
    const [minute, hour] = [minutes, hours].map((tries) => median(tries.map((each) => each[key])));
    report(what, `${round(minute)} ms for a minute, ${round(hour)} ms for an hour: ${round(hour / minute, 2)}×`);
  }
}
