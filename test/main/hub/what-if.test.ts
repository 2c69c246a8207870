import { expect, onTestFinished, test } from 'vitest';
import { activeCamera } from '../../../protocol/frame';
import { demoGame } from '../../support/demo-game';
import { consoleWarnings, point, testFeed, testGame, testHub, testViewer } from '../../support/hub';

async function attach(hub, scope) {
  await scope.flush();
  const viewer = await testViewer(hub);
  const run = await viewer.run();
  const ask = (type, fields) => viewer.ask(type, { run, ...fields });
  const whatIf = async (fields) => {
    const result = await ask('whatIf', fields);
    return { ...result, frames: await testFeed(hub, result.take).allFrames() };
  };
  return { ask, whatIf, run };
}

async function demo(options = {}) {
  const hub = await testHub();
  const played = demoGame(hub.agentUrl, options);
  onTestFinished(() => played.scope.close(0));
  return { hub, ...played, ...(await attach(hub, played.scope)) };
}

/** A camera that chases an input, and can be made to misbehave. */
async function toy({ step = (_state) => {}, onChange = undefined, seconds = undefined } = {}) {
  const hub = await testHub();
  const scope = testGame(hub, { simulated: true });
  const camera = scope.camera('main');
  const mood = scope.state('mood');
  const settings = { rate: 2 };
  const state = { x: 0 };
  scope.tune('toy', settings, { rate: { min: 1, max: 9, onChange } });
  scope.command('home', () => (state.x = 0));
  const replay = scope.replay({
    seconds,
    save: () => ({ ...state }),
    restore: (saved) => void Object.assign(state, saved),
    step(dt, input: { goal: number }) {
      state.x += (input.goal - state.x) * (1 - Math.exp(-settings.rate * dt));
      step(state);
      if (state.x > 5) mood.set('far');
      if (state.x > 5) camera.lens(90);
      camera.pose(point(state.x));
    },
  });
  // One object for all frames, as a game that avoids garbage has.
  const input = { goal: 0 };
  const play = async (duration, goal) => {
    input.goal = goal;
    for (let i = 0; i < duration * 32; i++) scope.frame(1 / 32, (dt) => replay.step(dt, input));
    await scope.flush();
  };
  return { hub, scope, settings, state, mood, play, ...(await attach(hub, scope)) };
}

const simulation = ({ time, dt, cameras, stages, targets, values, rays, hints, events }) => ({
  ...{ time, dt, cameras, stages, targets, values, rays, hints, events },
});
const xs = (frames) => frames.map(({ cameras }) => cameras[0].position[0]);

test('with nothing changed, a what-if is the recording, edits and commands included', async () => {
  const { hub, play, ask, whatIf } = await demo();
  await play(2.3);
  await ask('edit', { path: 'follow/distance', value: 9 });
  await play(1);
  await ask('command', { name: 'Place player here', argument: [3, 0, -8] });
  await play(1.5);
  await ask('edit', { path: 'follow/pitch', value: 40 });
  await play(0.5);
  const { frames, mismatch, comparison } = await whatIf({ from: 1.51, to: 4.51 });
  const all = (await hub.recorded()).frames;
  const recorded = all.filter(({ time }) => time >= 1.51 && time <= 4.51);
  expect(frames.length).toBe(180);
  expect(frames.map(simulation)).toEqual(recorded.map(simulation));
  const placed = all.filter(({ time }) => time <= 4.51).flatMap(({ transforms = [] }) => transforms);
  expect(frames.at(-1).transforms).toEqual([...new Map(placed.map((each) => [each.name, each])).values()]);
  expect([mismatch, comparison.apart.peak]).toEqual([undefined, 0]);
});

test('with a change, it is a fresh run with that change from the same state', async () => {
  const { game, play, inputs, whatIf } = await demo();
  await play(1.5);
  const start = game.save();
  await play(3);
  const { frames, comparison } = await whatIf({ from: 1.51, to: 9, values: { 'follow/lag': 0.6 } });

  const fresh = demoGame();
  fresh.game.restore(start);
  fresh.settings.follow.lag = 0.6;
  const expected = inputs.slice(90).map((input) => {
    fresh.game.update(1 / 60, input);
    const { x, y, z } = fresh.game.state.cameras.rigs.follow.position;
    return [x, y, z];
  });
  expect(frames.map((frame) => activeCamera(frame).position)).toEqual(expected);
  expect(comparison.apart.peak).toBeGreaterThan(0.5);
});

test('a game that plays on between the slices is the same as one that never replayed', async () => {
  const { hub, scope, game, settings, play, tick, ask } = await demo();
  await play(4);
  let done = false;
  const replaying = ask('whatIf', { from: 0, to: 4, values: { 'follow/distance': 12 }, hz: 240 }).finally(
    () => (done = true),
  );
  let ticks = 0;
  for (; !done; await scope.flush()) {
    // More would only make the test long.
    if (ticks === 120) continue;
    tick();
    ticks++;
  }
  await replaying;
  expect(ticks).toBeGreaterThan(2);

  const other = await demo();
  await other.play(4 + ticks / 60);
  expect([game.state, settings]).toEqual([other.game.state, other.settings]);
  const [mine, theirs] = [await hub.recorded(), await other.hub.recorded()];
  expect(mine.frames.map(({ frame }) => frame)).toEqual(theirs.frames.map(({ frame }) => frame));
  expect(mine.frames.map(simulation)).toEqual(theirs.frames.map(simulation));
  expect(mine.messages.filter(({ type }) => type === 'tuned')).toEqual([]);
});

test.each([
  ['none', true],
  ['frame-rate-dependent', false],
])('the frame-rate test of the demo with the fault %s', async (fault, passed) => {
  const { play, ask } = await demo({ fault });
  await play(4);
  const result = await ask('testFrameRates', { from: 0.5, to: 4 });
  expect(result.rates.map(({ hz }) => hz)).toEqual([30, 60, 144]);
  expect(result.passed).toBe(passed);
});

test.each([
  ['none', 46, true],
  ['none', 61, true],
  ['frame-rate-dependent', 40.2, false],
])('a range that mixes cameras, with the fault %s from %d s', async (fault, from, passed) => {
  const { play, ask } = await demo({ fault });
  await play(from + 10);
  expect((await ask('testFrameRates', { from, to: from + 10 })).passed).toBe(passed);
});

test('what handles hold between frames is put back, for the replay and for the game', async () => {
  const { hub, scope, play, mood, whatIf } = await toy();
  mood.set('near');
  await play(2, 5.05);
  scope.event('between frames');
  const { frames } = await whatIf({ from: 0, to: 2, values: { 'toy/rate': 9 } });
  expect([frames[0].values.mood, frames.at(-1).values.mood, frames.at(-1).cameras[0].fov]).toEqual(['near', 'far', 90]);
  expect(frames.flatMap(({ events = [] }) => events)).toEqual([]);
  await play(1, 0);
  const next = (await hub.recorded()).frames[64];
  expect([next.values.mood, next.cameras[0].fov, next.events]).toEqual([
    'near',
    undefined,
    [{ name: 'between frames' }],
  ]);
});

test('a game that is not deterministic is told so, with when and how far', async () => {
  let unsaved = 0;
  const { play, whatIf } = await toy({ step: (state) => (state.x += state.x > 0.5 ? ++unsaved / 1000 : 0) });
  await play(1, 0);
  await play(1, 1);
  const { mismatch } = await whatIf({ from: 0, to: 2 });
  expect(mismatch.time).toBe(1.375);
  expect(mismatch.peakMeters).toBeGreaterThan(0.01);
});

test('a step or a setter that throws is reported, and the game is as it was', async () => {
  const fail = (text) => {
    throw new Error(text);
  };
  const { hub, play, whatIf, state, settings } = await toy({
    step: ({ x }) => settings.rate === 7 && x > 0.5 && fail('fell over'),
    onChange: () => settings.rate === 8 && fail('not eight'),
  });
  await play(2, 1);
  const before = { ...state };
  await expect(whatIf({ from: 0, to: 2, values: { 'toy/rate': 7 } })).rejects.toThrow('the replay failed: fell over');
  await expect(whatIf({ from: 0, to: 2, values: { 'toy/rate': 8 } })).rejects.toThrow('not eight');
  expect([state, settings]).toEqual([before, { rate: 2 }]);
  await play(1, 1);
  expect((await hub.recorded()).frames.map(({ time }) => time * 32)).toEqual(
    Array.from({ length: 96 }, (_, i) => i + 1),
  );
  expect((await whatIf({ from: 0, to: 3 })).mismatch).toBeUndefined();
});

test('values are clamped or refused as edits are', async () => {
  const { play, whatIf } = await toy();
  await play(1, 1);
  const withRate = (value, path = 'toy/rate') => whatIf({ from: 0, to: 1, values: { [path]: value } });
  expect(xs((await withRate(500)).frames)).toEqual(xs((await withRate(9)).frames));
  await expect(withRate('NaN')).rejects.toThrow('expected a finite number');
  await expect(withRate(true)).rejects.toThrow('expected a finite number');
  await expect(withRate(1, 'toy/other')).rejects.toThrow('no such tunable: toy/other');
});

test('old play is let go, except the range that is being tuned on', async () => {
  const { play, whatIf } = await toy({ seconds: 2 });
  await play(2, 1);
  const first = await whatIf({ from: 0.5, to: 1.5 });
  await play(8, 3);
  expect(xs((await whatIf({ from: 0.5, to: 1.5 })).frames)).toEqual(xs(first.frames));
  await expect(whatIf({ from: 3, to: 4 })).rejects.toThrow('it keeps its last 2 s');
  const { frames, mismatch } = await whatIf({ from: 0, to: 10 });
  expect([Math.floor(frames[0].time), frames.at(-1).time, mismatch]).toEqual([6, 10, undefined]);
});

test('a game with no replay, or with a save that throws, plays on and says why', async () => {
  const warnings = consoleWarnings();
  const hub = await testHub();
  const scope = testGame(hub);
  const { whatIf } = await attach(hub, scope);
  await expect(whatIf({ from: 0, to: 1 })).rejects.toThrow('has not called scope.replay');
  let steps = 0;
  const replay = scope.replay({ save: () => structuredClone(() => {}), restore() {}, step: () => void steps++ });
  for (let i = 0; i < 3; i++) scope.frame(0.1, (dt) => replay.step(dt, null));
  await scope.flush();
  expect([steps, warnings.length]).toEqual([3, 1]);
  await expect(whatIf({ from: 0, to: 1 })).rejects.toThrow('could not be cloned');
});

test('two ranges compare from their starts', async () => {
  const { play, ask, run } = await toy();
  await play(2, 1);
  await ask('command', { name: 'home' });
  await play(2, 1);
  const compare = (from) => ask('compare', { a: { run, from: 0.5, to: 1.5 }, b: { run, from, to: from + 1 } });
  expect((await compare(2.5)).apart.peak).toBe(0);
  expect((await compare(3)).apart.peak).toBeCloseTo(Math.exp(-1) - Math.exp(-2));
  await expect(compare(7)).rejects.toThrow('no frame is in the range');
});
