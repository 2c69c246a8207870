import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import WebSocket from 'ws';
import { connect } from '../../dist/lib/agent-node.js';
import { KINDS } from './contest';
import { bundle, contenderPage, launchChromium, report, round, startSink } from './tools';

const FRAMES = 3000;
/** Two for each of the standard frame's zones, and three for the frame. */
const CLOCK_READINGS = 27;
const SAMPLING = {
  samplingInterval: 64,
  includeObjectsCollectedByMinorGC: true,
  includeObjectsCollectedByMajorGC: true,
};

const bytesOf = ({ selfSize, children, callFrame }) =>
  callFrame.functionName === 'sendBatch' ? 0 : children.reduce((sum, child) => sum + bytesOf(child), selfSize);

/** What the engine's heap profiler sees allocated in a frame, apart from sending a batch. */
async function garbage(post, play: () => unknown) {
  await post('HeapProfiler.startSampling', SAMPLING);
  await play();
  return bytesOf((await post('HeapProfiler.stopSampling')).profile.head) / FRAMES;
}

function reportAdded(engine: string, { game, agent, json }: Record<string, number>) {
  report(`${engine}: added to a frame`, `${round(agent - game, 2)} B by the agent, ${round(json - game, 2)} B by JSON`);
}

const repeat = (tick: () => void) => () => {
  for (let i = 0; i < FRAMES; i++) tick();
};

export default async function (folder: string) {
  const sink = await startSink();
  const session = new Session();
  session.connect();
  const post = session.post.bind(session);
  const bytes = {};
  for (const kind of KINDS) {
    // A copy for each, so that the engine does not optimise one game for three kinds of scope.
    const script = join(folder, `garbage-${kind}.mjs`);
    writeFileSync(script, await bundle('test/bench/contenders.ts', 'es'));
    const { contender } = await import(pathToFileURL(script).href);
    const { tick, close } = await contender(kind, `ws://${sink.address}`, connect, WebSocket);
    bytes[kind] = await garbage(post, repeat(tick));
    await close();
  }
  reportAdded('Node', bytes);
  const readings = new Float64Array(CLOCK_READINGS);
  const readClock = repeat(() => {
    for (let i = 0; i < CLOCK_READINGS; i++) readings[i] = performance.now();
  });
  for (let i = 0; i < 10; i++) readClock();
  report(`Node: ${CLOCK_READINGS} readings of the clock alone`, `${round(await garbage(post, readClock), 2)} B`);
  session.disconnect();

  const browser = await launchChromium();
  for (const kind of KINDS) {
    const page = await contenderPage(browser, sink.address, kind);
    const client = await page.context().newCDPSession(page);
    const play = () => page.evaluate(`for (let i = 0; i < ${FRAMES}; i++) game.tick()`);
    bytes[kind] = await garbage(client.send.bind(client), play);
  }
  reportAdded('Chromium', bytes);
  await browser.close();
  sink.stop();
}
