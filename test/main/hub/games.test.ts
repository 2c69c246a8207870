import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { frameAt, jsonGame, range, testFeed, testHub, testViewer } from '../../support/hub';

const hello = (more = {}) => ({ type: 'hello', name: 'json', ...more });
const values = (count: number, prefix: string) => Object.fromEntries(range(count).map((i) => [prefix + i, i]));

test('JSON games work with and without a hello, side by side', async () => {
  const hub = await testHub();
  const frame = frameAt(1, { values: { speed: 'NaN' }, future: 1 });
  const named = await jsonGame(hub, hello({ space: { up: 'z', forward: 'y' } }), { type: 'future' }, frame);
  await named.sync();
  await (await jsonGame(hub, frameAt(5))).sync();
  expect(named.heard[0]).toEqual({ type: 'welcome', protocol: 1 });
  const [first, second] = [await hub.recorded(0), await hub.recorded(1)];
  expect([first.hello.space.up, first.frames]).toEqual(['z', [frameAt(1, { values: { speed: Number.NaN } })]]);
  expect([second.hello.name, second.hello.space.up, second.frames]).toEqual(['game', 'y', [frameAt(5)]]);
});

test('a game with a name for each entity loses the names past the limit, and no frame', async () => {
  const hub = await testHub();
  await (
    await jsonGame(hub, frameAt(1, { values: values(10_000, 'a') }), frameAt(2, { values: values(2, 'b') }))
  ).sync();
  const { frames, messages, incomplete } = await hub.recorded();
  expect([frames.length, frames[1], incomplete]).toEqual([2, frameAt(2), []]);
  expect(messages).toContainEqual(expect.objectContaining({ text: expect.stringMatching(/10,000 series of values/) }));
});

test('a level past 5 million triangles is refused, and messages near the size limit are recorded', async () => {
  const hub = await testHub();
  const mesh = (name: string) =>
    `{"type":"mesh","name":"${name}","positions":[0,0,0],"indices":[${'0,0,0,'.repeat(2_600_000)}0,0,0]}`;
  const game = await jsonGame(hub, mesh('a'), mesh('b'));
  await game.sync();
  expect(game.heard).toContainEqual({ type: 'skipped', reason: expect.stringMatching(/limit of 5,000,000 triangles/) });
  expect(hub.runs()[0].store.read(0).notes[1]).toHaveLength(mesh('a').length);
});

test.each([
  [2, 'upgrade Camscope'],
  [0, "upgrade the game's agent"],
])('protocol %i is refused with: %s', async (protocol, remedy) => {
  const hub = await testHub();
  const game = await jsonGame(hub, hello({ protocol }));
  expect(await game.closed).toEqual({ code: 4001, reason: expect.stringContaining(remedy) });
  expect(game.heard).toEqual([{ type: 'refused', reason: expect.stringContaining(remedy) }]);
  expect([[...hub.workspace.alerts.keys()], hub.runs()]).toEqual([[expect.stringContaining(remedy)], []]);
});

test('the 33rd game is refused until another leaves', async () => {
  const hub = await testHub();
  const games = await Promise.all(range(32).map(() => jsonGame(hub, hello())));
  await Promise.all(games.map((game) => game.sync()));
  expect(await (await jsonGame(hub, hello())).closed).toEqual({
    code: 4002,
    reason: expect.stringContaining('32 games'),
  });
  games[0].socket.close();
  await expect.poll(() => hub.workspace.games.connected).toHaveLength(31);
  await (await jsonGame(hub, hello())).sync();
});

test("a reconnect replaces the old socket, and cannot take the run's time back", async () => {
  const hub = await testHub();
  const old = await jsonGame(hub, hello({ run: 'r' }), frameAt(1));
  await old.sync();
  const again = await jsonGame(hub, hello({ run: 'r' }), frameAt(2), frameAt(3));
  expect((await old.closed).code).toBe(4003);
  await again.sync();
  await (await jsonGame(hub, hello({ run: 'r' }), frameAt(2.9))).sync();
  expect((await hub.recorded()).frames.map(({ time }) => time)).toEqual([1, 2, 3]);
});

test('a new version of a mesh is kept whole when its first part is the same', async () => {
  const hub = await testHub();
  const part = (number: number, x: number) => ({ type: 'mesh', name: 'land', part: number, positions: range(9, x) });
  const parts = [part(0, 0), part(1, 1), part(0, 0), part(1, 2)];
  await (await jsonGame(hub, ...parts)).sync();
  expect((await hub.recorded()).messages.slice(1)).toEqual(parts);
});

test('names stay text, and never choose a path', async () => {
  const hub = await testHub();
  const names = ['../../escape', 'C:\\x\\y', '<img src=x>', '__proto__', '', '\0', `a${'𠀀'.repeat(200)}`];
  for (const name of names) {
    await (
      await jsonGame(
        hub,
        hello({ name }),
        { type: 'tunable', path: name, value: 1 },
        frameAt(1, { values: { [name]: [1, 2] } }),
      )
    ).sync();
  }
  expect((await testViewer(hub)).state.runs.map(({ name }) => name)).toEqual(names);
  for (const [i, name] of names.entries()) {
    expect(Object.entries((await hub.recorded(i)).frames[0].values)).toEqual([[name, [1, 2]]]);
  }
  const folder = join(hub.dataDir, 'recordings');
  const files = readdirSync(folder);
  expect(files.map((file) => join(folder, file)).sort()).toEqual(
    hub
      .runs()
      .map(({ store }) => store.path)
      .sort(),
  );
  for (const file of files) expect(file).toMatch(/^[\p{L}\d_-]+\.mcap$/u);
});

test('a viewer that stops reading holds nobody up, and misses nothing', async () => {
  const hub = await testHub();
  const game = await jsonGame(hub, hello());
  await game.sync();
  const [slow, quick] = [false, true].map((reading) => testFeed(hub, hub.runs()[0].id, reading));
  const frames = range(3000).map((i) => frameAt(i));
  game.send(...frames);
  await expect.poll(() => quick.timeline.frameCount).toBe(3000);
  await expect.poll(() => slow.received).toHaveLength(16);
  slow.resume();
  await expect.poll(() => slow.timeline.frameCount).toBe(3000);
  expect(await slow.allFrames()).toEqual(frames);
});

test('bad requests and unanswered edits get errors, and a broken viewer is closed alone', async () => {
  const hub = await testHub();
  await (await jsonGame(hub, hello())).sync();
  const [viewer, broken] = [await testViewer(hub), await testViewer(hub)];
  const run = await viewer.run();
  broken.socket.send('{');
  await expect.poll(() => broken.socket.readyState).toBe(broken.socket.CLOSED);
  await expect(viewer.ask('constructor')).rejects.toThrow(/no request/);
  await expect(viewer.ask('step', { run, count: 0 })).rejects.toThrow(/count/);
  await expect(viewer.ask('step', { run: 'other', count: 1 })).rejects.toThrow(/no longer open/);
  await expect(viewer.ask('open', { file: hub.dataDir })).rejects.toThrow(/not known/);
  await expect(viewer.ask('edit', { run, path: 'a', value: 1 })).rejects.toThrow(/did not answer/);
});
