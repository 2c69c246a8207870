import { monitorEventLoopDelay } from 'node:perf_hooks';
import { connect } from '../../agent/node';
import { terrain } from '../support/terrain';
import { median, paced, report, round, startSink } from './tools';

const TRIANGLES = 500_000;
const TRIES = 5;
const COMINGS = 40_000;
const AT_A_TIME = 10;
const ORIGIN = { x: 0, y: 0, z: 0 };

async function longestTurnMs(work: () => Promise<unknown>) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await work();
  delays.disable();
  return delays.max / 1e6;
}

/** What a level costs the game: sending a large one, and meshes that come and go. */
export default async function () {
  const sink = await startSink();
  const scope = connect({ url: `ws://${sink.address}`, simulated: true });
  const play = () => paced(180, 60, () => scope.frame(1 / 60, () => {}));
  await play();
  const level = terrain(TRIANGLES);
  const [idle, calls, sending] = [[], [], []];
  for (let turn = 0; turn < TRIES; turn++) {
    idle.push(await longestTurnMs(play));
    const start = performance.now();
    scope.mesh('level', level);
    calls.push(performance.now() - start);
    // The copy that the call has made brings on a full collection, whose length depends on the game's own heap.
    gc();
    sending.push(await longestTurnMs(play));
  }
  report('declaring 500,000 triangles', `${round(median(calls))} ms`);
  report('longest stall while a level is sent', `${round(median(sending))} ms; with none ${round(median(idle))} ms`);

  const debris = Array.from({ length: AT_A_TIME }, () => undefined);
  let made = 0;
  const churnMs = (frames: number) => {
    const start = performance.now();
    for (let i = 0; i < frames; i++) {
      scope.frame(1 / 60, () => {
        debris[made % AT_A_TIME]?.remove();
        debris[made % AT_A_TIME] = scope.mesh(`debris ${made++}`, { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
        for (const piece of debris) piece?.at({ ...ORIGIN, x: made });
      });
    }
    return (performance.now() - start) / frames;
  };
  const [, early, , late] = [4000, 2000, COMINGS - 6000, 2000].map(churnMs);
  report(
    'a frame after 40,000 meshes have come and gone',
    `${round(late * 1000)} µs; at first ${round(early * 1000)} µs`,
  );
  await scope.close(0);
  sink.stop();
}
