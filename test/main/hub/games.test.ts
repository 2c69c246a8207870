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

test.each([
  ['broken JSON', ['{"type":'], /not valid JSON/],
  ['no type', ['[1]'], /expected an object/],
  ['a frame with no time', [{ type: 'frame' }], /time is missing/],
  ['a bad position', [frameAt(2, { cameras: [{ name: 'a', position: [1] }] })], /cameras\[0\].position/],
  ['time going back', [frameAt(0.9)], /time goes back from 1 to 0.9/],
  ['a second hello', [hello()], /sent once/],
  ['a bad mesh', [{ type: 'mesh', positions: [0, 0, 0], indices: [0, 0, 1] }], /past the last vertex/],
  ['a cut batch', [Uint8Array.of(1, 8, 0, 1)], /middle of a record/],
  ['foreign bytes', [Uint8Array.of(9)], /not a batch/],
  ['deep nesting', ['['.repeat(65)], /limit of 64 levels/],
  ['too many rays', [frameAt(2, { rays: range(10_001) })], /limit of 10,000 rays/],
  ['too long a vector', [frameAt(2, { values: { a: range(40_001) } })], /limit of 10,000 values/],
  ['too long a name', [frameAt(2, { events: [{ name: 'x'.repeat(4097) }] })], /limit of 4,096 characters/],
  ['too large a message', [' '.repeat(2 ** 24 + 1)], /limit of 16 MiB/],
])('%s closes that connection with a reason, and touches nothing else', async (_, messages, reason) => {
  const hub = await testHub();
  const bystander = await jsonGame(hub, frameAt(1));
  await bystander.sync();
  const good = frameAt(1, { values: { a: 1 } });
  const game = await jsonGame(hub, hello(), good, ...messages, frameAt(9));
  expect((await game.closed).reason).toMatch(reason);
  expect(await hub.recorded(1)).toMatchObject({
    frames: [good],
    truncated: false,
    incomplete: [{ why: expect.stringMatching(reason), start: 1 }],
  });
  bystander.send(frameAt(2));
  await bystander.sync();
  expect((await hub.recorded(0)).frames).toHaveLength(2);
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
  expect((await game.closed).reason).toMatch(/limit of 5,000,000 triangles/);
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
  expect([[...hub.workspace.problems.keys()], hub.runs()]).toEqual([[expect.stringContaining(remedy)], []]);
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
  expect((await (await jsonGame(hub, hello({ run: 'r' }), frameAt(2.9))).closed).reason).toMatch(/time goes back/);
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
