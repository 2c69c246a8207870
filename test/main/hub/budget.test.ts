import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { frameAt, jsonGame, range, testFolder, testGame, testHub, testViewer } from '../../support/hub';
import { recordingOf } from '../../support/recordings';
import { HELLO } from '../../support/sources';

const nameOf = (i: number) => `game-20250101-00000${i}-abcdef.mcap`;

/** A data folder with a recording for each list of notes, oldest first. */
async function folderWith(settings: string, ...runs: object[][]) {
  const dataDir = testFolder();
  const folder = join(dataDir, 'recordings');
  mkdirSync(folder);
  writeFileSync(join(dataDir, 'settings.json'), settings);
  for (const [i, notes] of runs.entries()) {
    writeFileSync(join(folder, nameOf(i)), await recordingOf([HELLO, frameAt(1), ...notes]));
    utimesSync(join(folder, nameOf(i)), i + 1, i + 1);
  }
  return { dataDir, folder, left: () => readdirSync(folder).sort() };
}

const NO_ROOM = '{"version":1,"diskBudgetBytes":1}';
const MARK = { type: 'mark', time: 1, id: 'a' };

test.each([
  ['a trailing comma', '{"version":1,"diskBudgetBytes":50000000000,}'],
  ['a newer version', '{"version":2,"diskBudgetBytes":50000000000}'],
])('with %s in the settings, nothing is removed and games are still recorded', async (_, settings) => {
  const { dataDir, folder, left } = await folderWith(settings, [], [], []);
  for (const name of left()) truncateSync(join(folder, name), 2 ** 30);
  const hub = await testHub({ dataDir });
  await (await jsonGame(hub, frameAt(1))).sync();
  await hub.workspace.tidyDisk();
  expect([left().length, hub.runs()[0].info().alerts]).toEqual([4, []]);
  expect([[...hub.workspace.alerts].length, readFileSync(join(dataDir, 'settings.json'), 'utf8')]).toEqual([
    1,
    settings,
  ]);
});

test('the budget spares the newest run and bookmarked ones, and says what it removed', async () => {
  const { dataDir, left } = await folderWith(NO_ROOM, [MARK], [MARK, { ...MARK, removed: true }], [], []);
  const viewer = await testViewer(await testHub({ dataDir }));
  expect(left()).toEqual([nameOf(0), nameOf(3)]);
  expect(viewer.state.disk.notice).toMatch(/removed 2 old recordings/);
  expect(viewer.state.recent.map(({ kept }) => kept)).toEqual([false, true]);
  await viewer.ask('keep', { file: viewer.state.recent[1].id, kept: false });
  await expect.poll(left).toEqual([nameOf(3)]);
});

test('a run is kept when it is bookmarked or asked to be, also after a restart', async () => {
  const { dataDir, left } = await folderWith('{}', [], [], []);
  const hub = await testHub({ dataDir });
  const viewer = await testViewer(hub);
  await viewer.ask('keep', { file: viewer.state.recent[2].id, kept: true });
  await (await jsonGame(hub, frameAt(1), MARK)).sync();
  await expect.poll(() => viewer.state.recent.map(({ kept }) => kept)).toEqual([true, false, false, true]);
  await hub.workspace.library.change((settings) => (settings.diskBudgetBytes = 1));
  await hub.close();
  await testHub({ dataDir });
  expect(left()).toEqual([nameOf(0), basename(hub.runs()[0].store.path)]);
});

test("two hubs on one folder spare each other's live recordings, but not those of a hub that is gone", async () => {
  const { dataDir, folder, left } = await folderWith('{}', []);
  const [first, second] = [await testHub({ dataDir }), await testHub({ dataDir })];
  await (await jsonGame(first, frameAt(1))).sync();
  const { path } = first.runs()[0].store;
  await (await jsonGame(second, frameAt(1))).sync();
  utimesSync(path, 9, 9);
  const killed = spawnSync(process.execPath, ['-e', '']);
  const claim = { host: hostname(), pid: killed.pid, names: [nameOf(0)] };
  writeFileSync(join(dataDir, 'in-use', 'killed.json'), JSON.stringify(claim));
  await second.workspace.library.change((settings) => (settings.diskBudgetBytes = 1));
  await second.workspace.tidyDisk();
  expect([existsSync(path), existsSync(join(folder, nameOf(0))), left().length]).toEqual([true, false, 2]);
});

test("two hubs on one folder keep each other's settings, edits and presets", async () => {
  const dataDir = testFolder();
  const hubs = [await testHub({ dataDir }), await testHub({ dataDir })];
  await Promise.all(
    hubs.map(async (hub, i) => {
      testGame(hub, { name: `game ${i}` }).tune('', { distance: 1 });
      const viewer = await testViewer(hub);
      const run = await viewer.run();
      for (const n of range(10)) await viewer.ask('setPreference', { key: `${'ab'[i]}${'x'.repeat(n)}`, value: n });
      await viewer.ask('edit', { run, path: 'distance', value: 5 + i });
      await viewer.ask('setPreset', { run, name: 'mine', values: { distance: i } });
      await hub.close();
    }),
  );
  const [settings, book] = ['settings', 'edits'].map((name) =>
    JSON.parse(readFileSync(join(dataDir, `${name}.json`), 'utf8')),
  );
  expect(Object.keys(settings.preferences)).toHaveLength(20);
  expect([book.edits.map(({ value }) => value).sort(), book.presets.length]).toEqual([[5, 6], 2]);
});
