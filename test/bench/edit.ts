import { on } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { percentile, report, round, startApp, startGame } from './tools';

const EDITS = 500;

/** From a viewer's socket, through the hub to a game at 60 Hz, and back. */
export default async function (folder: string) {
  const app = await startApp(join(folder, 'edit'));
  const { scope, tick } = await startGame(app.agentUrl);
  scope.tune('follow', { distance: 0 });
  await scope.flush();
  const timer = setInterval(tick, 1000 / 60);
  const socket = new WebSocket(app.viewerSocketUrl);
  const messages = on(socket, 'message');
  const next = async (type: string) => {
    for (;;) {
      const message = JSON.parse((await messages.next()).value[0]);
      if (message.type === type) return message;
    }
  };
  const [{ id: run }] = (await next('state')).state.runs;
  const times = [];
  for (let id = 1; id <= EDITS; id++) {
    const start = performance.now();
    socket.send(JSON.stringify({ type: 'edit', id, run, path: 'follow/distance', value: id }));
    if ((await next('reply')).result.value !== id) throw new Error('the edit was not applied');
    times.push(performance.now() - start);
    await sleep(id % 17);
  }
  const p99 = percentile(times, 99);
  report(
    'edit to answer',
    `${round(percentile(times, 50))} ms at p50, ${round(p99)} ms at p99: ${round(p99 * 0.06, 2)} frames`,
  );
  clearInterval(timer);
  socket.close();
  await scope.close();
  await app.command.stop();
}
