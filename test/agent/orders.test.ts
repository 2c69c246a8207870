import { expect, test } from 'vitest';
import { consoleWarnings, point, range, testFeed, testGame, testHub, testViewer } from '../support/hub';

async function liveLoop() {
  const hub = await testHub();
  const scope = testGame(hub);
  const viewer = await testViewer(hub);
  const run = await viewer.run();
  /** The game answers in order, so after this it has had all that was sent before. */
  const order = async (type: string, fields = {}) => {
    await viewer.ask(type, { run, ...fields });
    await viewer.ask('command', { run, name: 'none' });
  };
  const ticks = (count: number, dt = 0.02) => {
    const steps = [];
    for (const _ of range(count)) scope.frame(dt, (step) => steps.push(step));
    return steps;
  };
  const edit = (path: string, value: unknown) => viewer.edit(run, path, value);
  return { hub, scope, viewer, run, order, ticks, edit };
}

test('pause withholds updates, and a step runs with the last normal dt', async () => {
  const { hub, scope, viewer, order, ticks } = await liveLoop();
  ticks(1, 0.025);
  await order('control', { paused: true });
  expect(ticks(3)).toEqual([]);
  expect(scope.beginFrame(1)).toBeNull();
  await expect.poll(() => viewer.state.runs[0].status.paused).toBe(true);
  await order('step', { count: 1 });
  expect(ticks(3, 9)).toEqual([0.025]);
  await order('step', { count: 4 });
  expect(ticks(9, 9)).toHaveLength(4);
  await order('control', { paused: false });
  expect(ticks(2)).toEqual([0.02, 0.02]);
  await scope.flush();
  const { frames } = await hub.recorded();
  expect(frames.map(({ held }) => Number(held ?? 0))).toEqual([0, 1, 1, 1, 1, 1, 1, 0]);
});

test('slow motion is a smaller dt, or fewer updates', async () => {
  const { order, ticks } = await liveLoop();
  await order('control', { scale: 0.25 });
  expect(ticks(2)).toEqual([0.005, 0.005]);
  await order('control', { scale: 0.1, slow: 'updates' });
  expect(ticks(30)).toEqual([0.02, 0.02, 0.02]);
  await order('control', { scale: 2 });
  expect(ticks(1)).toEqual([0.04]);
});

test('the game resumes when the last viewer goes', async () => {
  const { hub, viewer, run, order, ticks } = await liveLoop();
  const other = await testViewer(hub);
  await order('control', { paused: true, scale: 0.5 });
  viewer.socket.close();
  await expect.poll(() => viewer.socket.readyState).toBe(viewer.socket.CLOSED);
  await other.ask('command', { run, name: 'none' });
  expect(ticks(1)).toEqual([]);
  other.socket.terminate();
  await expect.poll(() => ticks(1)).toEqual([0.02]);
});

test('the game resumes, and gets its camera back, when the hub goes', async () => {
  const { hub, scope, order, ticks } = await liveLoop();
  const poses = [];
  scope.command('drive', (pose) => poses.push(pose), { takes: 'pose' });
  await order('command', { name: 'drive', argument: { time: 1, position: [1, 2, 3] } });
  await order('control', { paused: true });
  await hub.close();
  await expect.poll(() => ticks(1)).toEqual([0.02]);
  expect(poses).toEqual([{ time: 1, position: point(1, 2, 3) }, null]);
});

test('edits are clamped or refused, and answered while paused', async () => {
  const { scope, order, edit } = await liveLoop();
  const offset = point();
  const settings = { distance: 6, on: true, mode: 'a', offset, risky: 1, secret: 1 };
  const onChange = () => {
    if (settings.risky > 1) throw new Error('too risky');
  };
  scope.tune('cam', settings, {
    distance: { min: 1, max: 20 },
    on: {},
    mode: { choices: ['a', 'b'] },
    offset: { max: 2 },
    risky: { onChange },
  });
  await order('control', { paused: true });
  expect(await edit('cam/distance', 0.1 + 7)).toEqual({ value: 0.1 + 7 });
  expect(await edit('cam/distance', 99)).toEqual({ value: 20 });
  expect(await edit('cam/distance', 'NaN')).toEqual({ value: 20, refused: 'expected a finite number' });
  expect(await edit('cam/on', 0)).toEqual({ value: true, refused: 'expected true or false' });
  expect(await edit('cam/on', false)).toEqual({ value: false });
  expect(await edit('cam/mode', 'c')).toEqual({ value: 'a', refused: 'expected one of a, b' });
  expect(await edit('cam/mode', 'b')).toEqual({ value: 'b' });
  expect(await edit('cam/offset', [1, 5, -1])).toEqual({ value: [1, 2, -1] });
  expect(await edit('cam/risky', 2)).toEqual({ value: 1, refused: 'too risky' });
  for (const path of ['cam/secret', 'cam/__proto__', 'constructor']) {
    expect(await edit(path, 2)).toEqual({ refused: 'the game has no such tunable' });
  }
  expect(settings).toEqual({ distance: 20, on: false, mode: 'b', offset: point(1, 2, -1), risky: 1, secret: 1 });
  expect(settings.offset).toBe(offset);
});

test("the game's own changes show, and an edit goes on to a new object under the same path", async () => {
  const { hub, scope, run, edit } = await liveLoop();
  const feed = testFeed(hub, run);
  const values = () => feed.notes.filter(({ path }) => path).map(({ type, value }) => `${type} ${value}`);
  const settings = { distance: 6 };
  scope.tune('cam', settings);
  await scope.flush();
  settings.distance = 8;
  await expect.poll(values).toEqual(['tunable 6', 'tuned 8']);
  await edit('cam/distance', 9);
  const remade = { distance: 6 };
  scope.tune('cam', remade);
  expect(remade.distance).toBe(9);
  remade.distance = 4;
  scope.tune('cam', remade);
  await expect.poll(values).toEqual(['tunable 6', 'tuned 8', 'tuned 9', 'tunable 4']);
  expect(remade.distance).toBe(4);
});

test('a game that starts again inherits its edits, also from a hub that started again', async () => {
  const { hub, scope, edit } = await liveLoop();
  scope.tune('cam', { distance: 6 });
  await scope.flush();
  await edit('cam/distance', 7.5);
  await scope.close();
  const start = (on, name = 'game') => {
    const settings = { distance: 6 };
    const game = testGame(on, { name });
    game.tune('cam', settings);
    return { game, settings };
  };
  const [second, stranger] = [start(hub), start(hub, 'other')];
  await expect.poll(() => second.settings.distance).toBe(7.5);
  await stranger.game.flush();
  expect(stranger.settings.distance).toBe(6);
  await hub.close();
  const third = start(await testHub({ dataDir: hub.dataDir }));
  await expect.poll(() => third.settings.distance).toBe(7.5);
});

test('commands get their arguments, and say why they failed', async () => {
  const { scope, viewer, run } = await liveLoop();
  const got = [];
  scope.command('teleport', (to) => got.push(to), { takes: 'point' });
  scope.command('shake', (kind) => got.push(kind), { choices: ['soft'] });
  scope.command('crash', () => {
    throw new Error('no level');
  });
  const ask = (name: string, argument?) => viewer.ask('command', { run, name, argument });
  expect(await ask('teleport', [1, 2, 3])).toEqual({});
  expect(await ask('shake', 'soft')).toEqual({});
  expect(await ask('shake', 'hard')).toEqual({ refused: 'expected a choice' });
  expect(await ask('crash')).toEqual({ refused: 'no level' });
  expect(await ask('toString')).toEqual({ refused: 'the game has no such command' });
  expect(got).toEqual([point(1, 2, 3), 'soft']);
});

test('a command or an onChange that rejects is reported to the viewer, and the game goes on', async () => {
  const { scope, viewer, run, edit } = await liveLoop();
  const settings = { distance: 6, height: 1, lag: 1 };
  const later = () => new Promise((resolve) => setTimeout(resolve, 5));
  scope.command('load', () => later().then(() => Promise.reject(new Error('no such level'))));
  scope.command('fine', later);
  const onChange = () => later().then(() => Promise.reject(new Error('no rig')));
  scope.tune('', settings, { distance: { onChange }, height: { onChange: later }, lag: { onChange } });
  expect(await viewer.ask('command', { run, name: 'load' })).toEqual({ refused: 'no such level' });
  expect(await viewer.ask('command', { run, name: 'fine' })).toEqual({});
  expect([await edit('distance', 9), await edit('height', 2)]).toEqual([{ value: 6, refused: 'no rig' }, { value: 2 }]);
  const warnings = consoleWarnings();
  scope.loadTuning({ version: 1, values: { lag: 7 } });
  await expect.poll(() => warnings).toEqual([expect.stringMatching(/"lag".*no rig/)]);
});

test('a gizmo or a path that JSON cannot hold costs only itself', async () => {
  const warnings = consoleWarnings();
  const { hub, scope, ticks } = await liveLoop();
  const gizmo = { kind: 'point', id: 1n };
  const path = { version: 1, keys: [], duration: 1n };
  Object.assign(gizmo, { self: gizmo });
  scope.tune('', { at: [1, 2, 3], path }, { at: { gizmo }, path: { cameraPath() {} } });
  ticks(2);
  expect(await scope.flush()).toBe(true);
  const { messages, frames } = await hub.recorded();
  expect(messages.filter(({ type }) => type === 'tunable')).toMatchObject([{ path: 'at', gizmo: { kind: 'point' } }]);
  expect([frames.length, warnings]).toEqual([2, [expect.stringMatching(/BigInt/)]]);
});

test('an edit to a value that starts at Infinity can be undone, and is then forgotten', async () => {
  const { scope, viewer, edit } = await liveLoop();
  const controls = { maxDistance: Number.POSITIVE_INFINITY, minDistance: 1 };
  scope.tune('', controls, { maxDistance: { max: 100 }, minDistance: {} });
  await edit('maxDistance', 5);
  expect(viewer.state.runs[0].tuning.toSave).toEqual({ maxDistance: 5 });
  expect((await edit('maxDistance', 'Infinity')).refused).toBeUndefined();
  expect([controls.maxDistance, viewer.state.runs[0].tuning]).toMatchObject([
    Number.POSITIVE_INFINITY,
    { unsaved: [] },
  ]);
  expect(viewer.state.runs[0].tuning.toSave).toEqual({});
  expect((await edit('minDistance', 'Infinity')).refused).toMatch(/finite/);
});
