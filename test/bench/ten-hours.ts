import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { createPreparer } from '../../core/timeline/feed';
import { Timeline } from '../../core/timeline/timeline';
import { cpuSeconds, HOUR, report, residentMegabytes, round, startApp, startGame } from './tools';

/** The viewer is its own timeline on a real feed, in this process, where its memory can be counted. */
export default async function (folder: string) {
  const app = await startApp(join(folder, 'ten-hours'));
  const { scope, burst } = await startGame(app.agentUrl);
  const control = new WebSocket(app.viewerSocketUrl);
  const [{ id }] = JSON.parse((await once(control, 'message'))[0]).state.runs;
  const feed = new WebSocket(`${app.viewerSocketUrl}&run=${id}`);
  const timeline = new Timeline((chunk) => feed.send(String(chunk)));
  const prepare = createPreparer();
  feed.on('message', (data: Buffer) => {
    feed.send('+');
    timeline.receive(prepare(new Uint8Array(data)));
  });
  const usedSeconds = () => process.cpuUsage().user / 1e6 + cpuSeconds(app.command);
  const [seconds, hub, viewer] = [[], [], []];
  for (let hour = 1; hour <= 10; hour++) {
    const start = usedSeconds();
    await burst(HOUR);
    while (timeline.frameCount < hour * HOUR) await sleep(20);
    seconds.push(round(usedSeconds() - start, 2));
    hub.push(round(residentMegabytes(app.command)));
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    viewer.push(round((heapUsed + arrayBuffers) / 2 ** 20));
  }
  report('CPU seconds for each hour, game to timeline', seconds.join(', '));
  report('hub memory after each', `${hub.join(', ')} MB`);
  report('memory of the process that holds the timeline', `${viewer.join(', ')} MB`);
  report('of which the timeline counts, of 1,024', `${round(timeline.bytes / 2 ** 20, 4)} MB`);
  for (const socket of [feed, control]) socket.close();
  await scope.close();
  await app.command.stop();
}
