import { expect, test } from 'vitest';
import { jsonGame, range, testFeed, testHub, testViewer } from '../../support/hub';

const DT = 0.02;

/** A camera that chases a goal. It keeps its state before each frame of the present level, and replays in slices. */
async function chaser({ spoil = (frame) => frame } = {}) {
  const hub = await testHub();
  const game = await jsonGame(
    hub,
    { type: 'hello', name: 'chaser' },
    { type: 'tunable', path: 'rate', value: 2 },
    { type: 'status', replaySeconds: 30 },
  );
  const step = ({ time, x }, dt, rate) => ({ time: time + dt, x: x + (10 - x) * (1 - Math.exp(-rate * dt)) });
  const frameOf = (type, { time, x }, dt) => ({
    type,
    time,
    dt,
    cameras: [{ name: 'main', position: { x, y: 2, z: 0 }, rotation: [0, 0.6, 0, 0.8], fov: 60.1 }],
  });
  let states = [];
  let left = [];
  game.socket.on('message', (data) => {
    const { type, id, range: asked } = JSON.parse(String(data));
    if (type === 'run') game.send({ type: 'ran', id, error: null });
    if (type !== 'replay') return;
    if (asked) {
      const dt = asked.hz ? 1 / asked.hz : DT;
      let state = states.findLast(({ time }) => time < asked.from) ?? states[0];
      left = [];
      while (state.time + dt <= asked.to) {
        state = step(state, dt, asked.values?.rate ?? 2);
        left.push(spoil(frameOf('replayed', state, dt)));
      }
    }
    game.send(...left.splice(0, 40), { type: 'ran', id, error: null, more: left.length > 0 });
  });
  const playLevel = async (frames: number) => {
    states = [{ time: 0, x: 0 }];
    for (const i of range(frames)) states.push(step(states[i], DT, 2));
    game.send(...states.slice(1).map((state) => frameOf('frame', state, DT)));
    await game.sync();
  };
  await playLevel(100);
  const viewer = await testViewer(hub);
  const run = await viewer.run();
  const ask = (type, fields) => viewer.ask(type, { run, ...fields });
  const whatIf = async (fields) => {
    const result = await ask('whatIf', fields);
    return { ...result, frames: await testFeed(hub, result.take).allFrames() };
  };
  return { hub, game, ask, whatIf, playLevel };
}

test('a JSON game repeats its recording to the last bit, answers a what-if, and its run gains no frames', async () => {
  const { hub, ask, whatIf } = await chaser();
  const same = await whatIf({ from: 0, to: 9 });
  expect([same.mismatch, same.frames]).toEqual([undefined, (await hub.recorded()).frames]);
  const { frames } = await whatIf({ from: 0, to: 9, values: { rate: 1 } });
  expect(frames.at(-1).cameras[0].position[0]).toBeCloseTo(10 * (1 - Math.exp(-2)));
  expect((await ask('testFrameRates', { from: 0, to: 2 })).mismatch).toBeUndefined();
  expect((await hub.recorded()).frames).toHaveLength(100);
});

test('after its clock has started again, a game is asked in its own times', async () => {
  const { hub, game, ask, whatIf, playLevel } = await chaser();
  await playLevel(70);
  const same = await whatIf({ from: 1, to: 9 });
  const recorded = (await hub.recorded()).frames.slice(100).map(({ clockRestart, ...frame }) => frame);
  expect([same.mismatch, same.frames]).toEqual([undefined, recorded]);
  await expect(whatIf({ from: 0, to: 1 })).rejects.toThrow(/clock has started again/);
  await ask('command', { name: 'Drive', argument: { time: 3, position: [0, 0, 0] } });
  expect(game.heard.at(-1).argument.time).toBeCloseTo(1);
});

test('a replayed frame that cannot be read fails that replay, and leaves the run whole', async () => {
  const { hub, whatIf } = await chaser({ spoil: (frame) => (frame.time > 1 ? { ...frame, cameras: 7 } : frame) });
  await expect(whatIf({ from: 0, to: 2 })).rejects.toThrow(/replay failed: .*cameras must be a list/);
  expect((await whatIf({ from: 0, to: 0.9 })).mismatch).toBeUndefined();
  expect((await hub.recorded()).incomplete).toEqual([]);
});
