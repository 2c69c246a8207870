import { getHeapSpaceStatistics } from 'node:v8';
import WebSocket from 'ws';
import { connect } from '../../dist/lib/agent-node.js';
import { contender } from './contenders';
import { median, report, round, startSink } from './tools';

const FRAMES = 3000;
const young = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_used_size;

/** How much the young generation grows, with no collection in between. The game's own share is not taken off. */
export default async function () {
  const sink = await startSink();
  for (const kind of ['agent', 'json'] as const) {
    const { tick, close } = await contender(kind, `ws://${sink.address}`, connect, WebSocket);
    const perFrame = [];
    for (let i = 0; i < FRAMES; i++) {
      const [empty, before] = [young(), young()];
      tick();
      perFrame.push(young() - before - (before - empty));
      if (i % 100 === 0) await new Promise(setImmediate);
    }
    const counted = perFrame.filter((bytes) => bytes > -1000);
    const mean = counted.reduce((sum, bytes) => sum + bytes) / counted.length;
    report(
      kind === 'agent' ? 'agent' : 'JSON each frame',
      `${round(median(counted))} B in the median frame, ${round(mean)} B with sending`,
    );
    await close();
  }
  sink.stop();
}
