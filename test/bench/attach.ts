import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { ROOT } from '../support/command';
import { bundle, launchChromium, median, percentile, report, round, startSink } from './tools';

const FRAMES = 480;
const TRIES = 3;
/** These give the page a clock that is good to 5 µs. */
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/**
 * Runs before the tag. It adds up the callbacks of each frame, timers too, and apart from them the game's own loop.
 * Nothing is drawn, since drawing in software would take both cores.
 */
const METER = `{
  const now = performance.now.bind(performance);
  const [all, own] = [[0], [0]];
  let frameMs;
  const timed = (sums, work) => (...args) => { const start = now(); work(...args); sums[sums.length - 1] += now() - start; };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (work) => request((ms) => {
    if (ms !== frameMs) { all.push(0); own.push(0); }
    frameMs = ms;
    timed(all, work)(ms);
  });
  for (const name of ['setTimeout', 'setInterval']) {
    const set = window[name];
    window[name] = (work, ms) => set(timed(all, work), ms);
  }
  window.timeTheGame = () => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (work) => request(timed(own, work));
  };
  window.measure = async (frames) => {
    const from = all.length;
    while (all.length <= from + frames) await new Promise((resolve) => request(resolve));
    return all.slice(from, from + frames).map((ms, i) => [ms, ms - own[from + i]]);
  };
  WebGL2RenderingContext.prototype.drawElements = () => {};
}`;

async function play(browser: Browser, url: string, files: Record<string, string>, tag: string) {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  const html = `<script>${METER}</script>${tag}<script>timeTheGame()</script><body><script src="/game.js"></script>`;
  await page.route('**/*', (route) => {
    const script = files[new URL(route.request().url()).pathname];
    return route.fulfill({
      body: script ?? html,
      contentType: script ? 'text/javascript' : 'text/html',
      headers: ISOLATED,
    });
  });
  await page.goto(url);
  const [loading, playing] = [await page.evaluate(`measure(${FRAMES})`), await page.evaluate(`measure(${FRAMES})`)];
  await page.close();
  const outside = (frames) => frames.map(([, ms]) => ms);
  return {
    frame: median(playing.map(([ms]) => ms)),
    outside: median(outside(playing)),
    late: percentile(outside(playing), 99),
    worst: Math.max(...outside(playing)),
    worstLoading: Math.max(...outside(loading)),
  };
}

/** What the script tag adds to the frames of a game, with all that it sees switched on. */
export default async function () {
  const files = {
    '/game.js': await bundle('test/bench/attach-game.ts'),
    '/auto.js': readFileSync(join(ROOT, 'dist/lib/auto.js'), 'utf8'),
  };
  const [sink, browser] = await Promise.all([startSink(), launchChromium()]);
  const tag = `<script src="/auto.js" data-url="ws://${sink.address}"></script>`;
  for (const objects of [100, 5000]) {
    const url = `http://${sink.address}/?objects=${objects}`;
    const [bare, tagged, untaped] = [[], [], []];
    for (let turn = 0; turn < TRIES; turn++) {
      bare.push(await play(browser, url, files, ''));
      tagged.push(await play(browser, url, files, tag));
      untaped.push(await play(browser, url, files, tag.replace('data-url', 'data-tape="off" data-url')));
    }
    const both = (key: string) =>
      Object.entries({ '': tagged, 'with no tape ': untaped, 'with no agent ': bare })
        .map(([name, tries]) => `${name}${round(median(tries.map((each) => each[key])))} ms`)
        .join('; ');
    report(`${objects} objects: the median frame`, both('frame'));
    report("  outside the game's loop: median", both('outside'));
    report('  p99', both('late'));
    report('  worst', both('worst'));
    report('  worst while the level is sent', both('worstLoading'));
  }
  await browser.close();
  sink.stop();
}
