import { on } from 'node:events';
import { join } from 'node:path';
import WebSocket from 'ws';
import { demoGame } from '../support/demo-game';
import { median, percentile, report, round, startApp } from './tools';

const SECONDS = 10;
/** Between two frames, so that rounding cannot cost the range one. */
const FROM = 1.51;
const ROUNDS = 15;

/** Ten seconds of the demo, from a viewer's request to the take with its findings, while the game plays on at 60 Hz. */
export default async function (folder: string) {
  const app = await startApp(join(folder, 'what-if'));
  await measure(app).finally(() => app.command.stop());
}

async function measure(app) {
  const demo = demoGame(app.agentUrl);
  await demo.play(SECONDS + 2);
  const socket = new WebSocket(app.viewerSocketUrl);
  const messages = on(socket, 'message');
  const next = async (type: string) => {
    for (;;) {
      const message = JSON.parse((await messages.next()).value[0]);
      if (message.error) throw new Error(message.error);
      if (message.type === type) return message;
    }
  };
  const [{ id: run }] = (await next('state')).state.runs;
  const ticks = [];
  const timer = setInterval(() => {
    ticks.push(performance.now());
    demo.tick();
  }, 1000 / 60);
  const times = [];
  for (let id = 0; id <= ROUNDS; id++) {
    const start = performance.now();
    const values = { 'follow/lag': 0.3 + id / 50 };
    socket.send(JSON.stringify({ type: 'whatIf', id, run, from: FROM, to: FROM + SECONDS, values }));
    const { comparison, mismatch } = (await next('reply')).result;
    if (mismatch) throw new Error(`the replay leaves the recording at ${mismatch.time} s`);
    if (comparison.b.summary.frames < SECONDS * 60) throw new Error('the replay is not the whole range');
    times.push(performance.now() - start);
  }
  clearInterval(timer);
  const speed = (ms: number) => `${round(ms)} ms, ${round((SECONDS * 1000) / ms)}× real time`;
  const gaps = ticks.slice(1).map((time, i) => time - ticks[i]);
  report('the first, with its check for determinism', speed(times[0]));
  report('each one after it, at p50', speed(median(times.slice(1))));
  report(
    "between the running game's frames",
    `${round(median(gaps))} ms at p50, ${round(percentile(gaps, 99))} ms at p99`,
  );
  socket.close();
  await demo.scope.close();
}
