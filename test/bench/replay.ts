import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openFile } from '../../main/files/open';
import { readPlay } from '../../main/replay/experiment';
import { playTape } from '../../main/replay/play';
import { Camscope, camscope, ROOT } from '../support/command';
import { bundle, launchChromium, median, report, round } from './tools';

const SECONDS = 30;
const TRIES = 3;
const NO_DRAWING = 'Object.assign(WebGL2RenderingContext.prototype, { drawElements() {}, clear() {} })';

/** Runs so many of the game's frames one after another, with no agent, and gives the milliseconds. */
const FLAT_OUT = `
  let next;
  window.requestAnimationFrame = (callback) => { next = callback; };
  window.flatOut = async (frames) => {
    const { port1, port2 } = new MessageChannel();
    const start = performance.now();
    for (let i = 0; i < frames; i++) {
      await new Promise((resolve) => { port1.onmessage = resolve; port2.postMessage(0); });
      next(i * 16.7);
    }
    return performance.now() - start;
  };`;

async function record(browser, url: string, out: string) {
  const recorder = new Camscope(['record', '--port', '0', '--once', '--out', out]);
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  await page.addInitScript(NO_DRAWING);
  await page.goto(`${url}&agent=${await recorder.printed('Listening')}`);
  for (let i = 0, end = performance.now() + SECONDS * 1000; performance.now() < end; i++)
    await Promise.all([
      page.mouse.move(
        Math.round(320 + 300 * Math.sin(i / 17) + 4 * Math.random()),
        Math.round(180 + 99 * Math.sin(i / 29) + 4 * Math.random()),
      ),
      sleep(15),
    ]);
  await page.close();
  await recorder.exited;
}

/** From the replay's first frames to its last, and all of it with the browser's start and end. */
async function timeReplay({ tape, hello }, traces: boolean) {
  const [signal, start] = [new AbortController().signal, performance.now()];
  const times = [];
  const onProgress = (time: number) => time > 1 && times.push([performance.now(), time]);
  await playTape(tape, { ...hello, dist: join(ROOT, 'dist'), values: {}, traces, signal, onProgress });
  const [first, last] = [times[0], times.find(([, time]) => time === times.at(-1)[1])];
  return { msPerSecond: (last[0] - first[0]) / (last[1] - first[1]), wholeMs: performance.now() - start };
}

/** A replay beside the game's own updates, and the size of a tape with the mouse always moving. */
export default async function (folder: string) {
  const files = {
    '/game.js': await bundle('test/bench/attach-game.ts'),
    '/tag.js': readFileSync(join(ROOT, 'dist/lib/auto.js')),
  };
  const server = createServer(({ url }, response) => {
    const agent = new URL(url, 'http://site').searchParams.get('agent');
    const tag = agent ? `<script src="/tag.js" data-url="${agent}" data-pictures="off"></script>` : '';
    response.setHeader('Content-Type', files[url] ? 'text/javascript' : 'text/html');
    response.end(files[url] ?? `${tag}<body><script src="/game.js"></script>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchChromium();
  for (const objects of [100, 5000]) {
    const url = `http://127.0.0.1:${server.address().port}/?objects=${objects}`;
    const [file, bare, rewritten] = ['play', 'bare', 'again'].map((name) => join(folder, `${name}-${objects}.mcap`));
    await record(browser, url, file);
    const play = await readPlay((await openFile(file)).messages, {});
    const { frames, duration } = play.take.summary;
    const [own, plain, traced] = [[], [], []];
    for (let turn = 0; turn < TRIES; turn++) {
      const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
      await page.addInitScript(`${NO_DRAWING};${FLAT_OUT}`);
      await page.goto(url);
      await page.evaluate('flatOut(60)');
      own.push((await page.evaluate(`flatOut(${frames})`)) / duration);
      await page.close();
      plain.push(await timeReplay(play, false));
      traced.push(await timeReplay(play, true));
    }
    const ownMs = median(own);
    report(`${objects} objects: a second of the game's own updates`, `${round(ownMs)} ms`);
    for (const [name, tries] of Object.entries({ replayed: plain, 'replayed and traced': traced })) {
      const [ms, wholeMs] = ['msPerSecond', 'wholeMs'].map((key) => median(tries.map((each) => each[key])));
      report(
        `  ${name}`,
        `${round(ms)} ms: ${round(ms / ownMs, 2)}×. All ${SECONDS} s take ${round(wholeMs / 1000, 2)} s`,
      );
    }
    await camscope('export', file, '--no-tape', '--out', bare);
    await camscope('export', file, '--out', rewritten);
    const aMinute = (bytes: number) => `${round((bytes / 1000) * (60 / duration))} KB`;
    const onDisk = statSync(rewritten).size - statSync(bare).size;
    report('  a minute of tape', `${aMinute(play.tape.text.length)} in the game, ${aMinute(onDisk)} on disk`);
  }
  await browser.close();
  server.close();
}
