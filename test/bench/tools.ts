import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium, type Page } from '@playwright/test';
import { build } from 'vite';
import { connect } from '../../agent/node';
import config from '../../playwright.config';
import { Camscope, ROOT } from '../support/command';
import { standardGame } from '../support/standard-frame';

export const HOUR = 216_000;

export function report(what: string, result: string) {
  console.log(`  ${what.padEnd(52)}${result}`);
}

export const round = (value: number, digits = 3) =>
  Number(value.toPrecision(digits)).toLocaleString('en-US', { maximumFractionDigits: 6 });

export function percentile(values: number[], percent: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
}

export const median = (values: number[]) => percentile(values, 50);

/** One script for a page. */
export async function bundle(entry: string, format: 'iife' | 'es' = 'iife', minify = true): Promise<string> {
  const lib = { entry: join(ROOT, entry), formats: [format], name: 'bundled' };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib, minify, rollupOptions: { output: { minify } } },
  });
  return output[0].code;
}

export function launchChromium() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  return chromium.launch({ ...config.use.launchOptions, executablePath: process.env.CHROMIUM_PATH ?? onPath });
}

/** A page in which `game` is a warm contender. */
export async function contenderPage(browser: Browser, address: string, kind: string) {
  const [agent, contenders] = await Promise.all(
    ['agent/browser.ts', 'test/bench/contenders.ts'].map((entry) => bundle(entry, 'iife', false)),
  );
  const page = await browser.newPage();
  await page.goto(`http://${address}`);
  await page.addScriptTag({ content: `${agent}; const { connect } = bundled; ${contenders}` });
  await page.evaluate(
    `bundled.contender('${kind}', 'ws://${address}', connect, WebSocket).then((made) => { window.game = made; })`,
  );
  return page;
}

/** Gives a function that tells how many milliseconds of CPU a page's main thread has used, in all or on some kinds of work. */
export async function mainThreadClock(page: Page, kinds = ['Task']) {
  const client = await page.context().newCDPSession(page);
  await client.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () =>
    (await client.send('Performance.getMetrics')).metrics
      .filter(({ name }) => kinds.some((kind) => name === `${kind}Duration`))
      .reduce((sum, { value }) => sum + value * 1000, 0);
}

/** Gives a function that tells in how many animation frames a page has drawn. Call it before the page opens. */
export async function countPictures(page: Page) {
  await page.addInitScript(`{
    const request = requestAnimationFrame;
    let lastMs;
    window.pictures = 0;
    window.requestAnimationFrame = (draw) => request((ms) => { if (ms !== lastMs) pictures++; lastMs = ms; draw(ms); });
  }`);
  return () => page.evaluate<number>('pictures');
}

/** Gives a function that tells the longest task of a page's main thread from now on. One under 50 ms counts as 0. */
export async function watchTasks(page: Page) {
  await page.evaluate(`{
    window.longestMs = 0;
    const take = (list) => { for (const { duration } of list.getEntries()) longestMs = Math.max(longestMs, duration); };
    new PerformanceObserver(take).observe({ type: 'longtask' });
  }`);
  return () => page.evaluate<number>('longestMs');
}

/** A server in another process that reads all that it is sent, and serves an empty page. */
export async function startSink() {
  const script = `
    const server = require('node:http').createServer((_, response) => response.setHeader('Content-Type', 'text/html').end());
    new (require('ws').WebSocketServer)({ server }).on('connection', (socket) => socket.on('error', () => {}));
    server.listen(0, '127.0.0.1', () => console.log(server.address().port));
    process.stdin.on('end', () => process.exit()).resume();`;
  const child = spawn(process.execPath, ['--input-type=commonjs', '-e', script], { cwd: ROOT });
  const [port] = await once(child.stdout, 'data');
  return { address: `127.0.0.1:${Number(port)}`, stop: () => child.stdin.end() };
}

export async function startApp(dataDir: string, ...args: string[]) {
  const command = new Camscope(['--browser', '--no-open', '--port', '0', '--data-dir', dataDir, ...args]);
  const kill = () => command.child.kill();
  process.once('exit', kill);
  void command.exited.then(() => process.off('exit', kill));
  const viewerUrl = await command.printed('Viewer');
  const { host, search } = new URL(viewerUrl);
  return {
    command,
    viewerUrl,
    viewerSocketUrl: `ws://${host}/viewer${search}`,
    agentUrl: await command.printed('Listening'),
  };
}

export function residentMegabytes({ child }: Camscope) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;
}

export function cpuSeconds({ child }: Camscope) {
  const parts = String(execFileSync('ps', ['-o', 'time=', '-p', String(child.pid)])).split(':');
  return parts.reduce((sum, part) => sum * 60 + Number(part), 0);
}

/** Calls `tick` so many times at a rate, and catches up when it falls behind. */
export async function paced(count: number, hertz: number, tick: () => void) {
  const start = performance.now();
  for (let done = 0; done < count; ) {
    const due = Math.min(count, done + 200, Math.floor(((performance.now() - start) * hertz) / 1000) + 1);
    for (; done < due; done++) tick();
    await sleep(Math.max(0, start + (done * 1000) / hertz - performance.now()));
  }
}

/** A game that records the standard frame. `burst` runs it as fast as the hub takes it. */
export async function startGame(url: string, name = 'standard') {
  const scope = connect({ url, name, simulated: true });
  const update = standardGame(scope);
  const tick = (dt = 1 / 60) => scope.frame(dt, update);
  await scope.flush();
  async function burst(frames: number) {
    for (let i = 1; i <= frames; i++) {
      tick();
      if (i % 1800 === 0) await scope.flush(60_000);
    }
    await scope.flush(60_000);
  }
  return { scope, tick, burst };
}
