import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { SpaceConverter } from '../../core/space';
import { digest, NO_CARRY } from '../../core/timeline/digest';
import { Timeline } from '../../core/timeline/timeline';
import { BLOCK_HEADER_BYTES, BlockKind } from '../../core/viewer-protocol';
import { DEFAULT_SPACE } from '../../protocol/space';
import { cpuSeconds, HOUR, report, residentMegabytes, round, startApp, startGame } from './tools';

/** The viewer is its own timeline and digest on a real feed, in this process, where its memory can be counted. */
export default async function (folder: string) {
  const app = await startApp(join(folder, 'ten-hours'));
  const { scope, burst } = await startGame(app.agentUrl);
  const control = new WebSocket(app.viewerSocketUrl);
  const [{ id }] = JSON.parse((await once(control, 'message'))[0]).state.runs;
  const feed = new WebSocket(`${app.viewerSocketUrl}&run=${id}`);
  const timeline = new Timeline();
  const space = new SpaceConverter(DEFAULT_SPACE);
  let carry = NO_CARRY;
  feed.on('message', (data: Buffer, isBinary) => {
    if (!isBinary) return;
    feed.send('+');
    if (data.length === BLOCK_HEADER_BYTES) return;
    const digested = digest(
      Uint8Array.from(data.subarray(BLOCK_HEADER_BYTES)),
      data.readUInt32LE(1),
      data[0] === BlockKind.open,
      space,
      carry,
    );
    if (data[0] === BlockKind.closed) carry = digested.carry;
    timeline.add(digested.page);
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
