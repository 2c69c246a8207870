import { existsSync, lstatSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../../../agent/node';
import { tuningJson } from '../../../core/tuning/values';
import { parseTuning } from '../../../main/hub/tuning-file';
import { consoleWarnings, testFolder, testGame, testHub, testViewer } from '../../support/hub';

async function studio(values?: object | string, options = {}) {
  const file = join(testFolder(), 'tuning.json');
  const write = (next) => writeFileSync(file, typeof next === 'string' ? next : tuningJson(next));
  if (values !== undefined) write(values);
  const hub = await testHub({ tuning: file, ...options });
  const viewer = await testViewer(hub);
  const text = () => readFileSync(file, 'utf8');

  async function start({ loads = false, distance = 6 } = {}) {
    const scope = testGame(hub);
    const settings = { distance, fov: 55, offset: { x: 0, y: 1 } };
    if (loads) scope.loadTuning(text());
    scope.tune('follow', settings, { distance: { min: 1, max: 20 }, fov: {}, offset: {} });
    // Once for the declarations, and once for the answers to the edits that they bring.
    await scope.flush();
    await scope.flush();
    const run = hub.runs().at(-1);
    const ask = (type, fields = {}) => viewer.ask(type, { run: run.id, ...fields });
    const edit = (name, value) => ask('edit', { path: `follow/${name}`, value });
    return { scope, settings, ask, edit, state: () => hub.workspace.edits.state(run), run };
  }
  return { hub, viewer, file, write, text, saved: () => JSON.parse(text()).values, start };
}

test.skipIf(process.platform === 'win32')('a tuning file that is a link is saved through it', async () => {
  const { start, file, saved } = await studio({});
  const real = join(testFolder(), 'shared.json');
  renameSync(file, real);
  symlinkSync(real, file);
  const { edit, ask } = await start();
  await edit('distance', 8);
  await ask('saveTuning');
  expect([lstatSync(file).isSymbolicLink(), saved()]).toEqual([true, { 'follow/distance': 8 }]);
});

test('the file has sorted keys, and only what a person edited', async () => {
  const { start, text } = await studio();
  const { scope, settings, edit, ask, state } = await start();
  await edit('offset', [0.5, 1]);
  await edit('distance', 99);
  settings.fov = 80;
  await scope.flush();
  expect(state().unsaved.sort()).toEqual(['follow/distance', 'follow/offset']);
  await ask('saveTuning');
  expect(text()).toBe(
    '{\n  "values": {\n    "follow/distance": 20,\n    "follow/offset": [0.5, 1]\n  },\n  "version": 1\n}\n',
  );
  expect(state().unsaved).toEqual([]);
});

test("going back to the code's value outlasts a reload, and takes the entry out of the file", async () => {
  const { start, saved } = await studio({ 'follow/distance': 9, 'gone/zoom': 2 });
  const first = await start({ loads: true });
  expect([first.settings.distance, first.state().unsaved]).toEqual([9, []]);
  await first.edit('distance', 6);
  const second = await start({ loads: true });
  expect([second.settings.distance, second.state().inherited]).toEqual([6, { 'follow/distance': 9 }]);
  await second.ask('saveTuning');
  expect(saved()).toEqual({ 'gone/zoom': 2 });
});

test('a saved edit still reaches a game that loads no file, but gives way to a project that has moved on', async () => {
  const { start, write } = await studio();
  const first = await start();
  await first.edit('distance', 7.5);
  await first.ask('saveTuning');
  expect((await start()).settings.distance).toBe(7.5);
  expect((await start({ loads: true })).state().inherited).toEqual({});
  write({ 'follow/distance': 11 });
  expect((await start({ loads: true })).settings.distance).toBe(11);
});

test.each([
  ['merge', { 'follow/distance': 8, 'follow/fov': 60, 'boss/zoom': 1 }],
  ['overwrite', { 'follow/distance': 8, 'follow/fov': 70 }],
])('a file that changed on disk is written only when told how: %s', async (onConflict, expected) => {
  const { start, write, saved } = await studio();
  const { edit, ask } = await start();
  await edit('fov', 70);
  await ask('saveTuning');
  await edit('distance', 8);
  const theirs = { 'follow/distance': 3, 'follow/fov': 60, 'boss/zoom': 1 };
  write(theirs);
  expect((await ask('saveTuning')).conflicts.sort()).toEqual(Object.keys(theirs).sort());
  expect(saved()).toEqual(theirs);
  await ask('saveTuning', { onConflict });
  expect(saved()).toEqual(expected);
});

test.each([
  [{ 'follow/distance': 11 }, 11],
  [{}, 6],
])(
  'after a pull of %o, a game that loads the file late has %d, and a save keeps the pull',
  async (theirs, distance) => {
    const { start, write, text, saved } = await studio();
    const first = await start();
    await first.edit('distance', 7.5);
    await first.ask('saveTuning');
    await first.scope.close();
    write(theirs);
    const { scope, settings, edit, ask, state } = await start();
    scope.loadTuning(text());
    await scope.flush();
    expect([settings.distance, state().lent]).toEqual([distance, []]);
    await edit('fov', 70);
    expect(await ask('saveTuning')).toEqual({});
    expect(saved()).toEqual({ ...theirs, 'follow/fov': 70 });
  },
);

test("a game that does not load the file is lent its values, until its code's change", async () => {
  const { start, write } = await studio({ 'follow/distance': 10 });
  const first = await start();
  expect(first.settings.distance).toBe(10);
  expect(first.state()).toMatchObject({ lent: ['follow/distance'], unsaved: [], inherited: {} });
  write({ 'follow/distance': 12 });
  await expect.poll(() => first.settings.distance).toBe(12);
  await first.edit('distance', 9);
  await first.ask('saveTuning');
  const changed = await start({ distance: 4 });
  expect([changed.settings.distance, changed.state().filed]).toEqual([4, { 'follow/distance': 9 }]);
});

test("a value of the file that the game clamps is no person's edit", async () => {
  const { settings, state } = await (await studio({ 'follow/distance': 99 })).start();
  expect([settings.distance, state().unsaved]).toEqual([20, []]);
});

test('a game that reads the file by its own means never has a line taken out', async () => {
  const { start, saved } = await studio({ 'follow/distance': 9 });
  const { edit, ask } = await start({ distance: 9 });
  for (const distance of [8, 9]) {
    await edit('distance', distance);
    await ask('saveTuning');
    expect(saved()).toEqual({ 'follow/distance': distance });
  }
});

test('an answer to the question of a conflict does not hold for a file that has changed again', async () => {
  const { start, write, saved } = await studio();
  const { edit, ask } = await start();
  await edit('distance', 8);
  write({ 'follow/fov': 60 });
  expect(await ask('saveTuning')).toEqual({ conflicts: ['follow/fov'] });
  write({ 'follow/fov': 60, 'follow/distance': 3 });
  expect((await ask('saveTuning', { onConflict: 'merge' })).conflicts).toContain('follow/distance');
  expect(saved()['follow/distance']).toBe(3);
});

test('a broken file is named with its line and left alone, until it is mended', async () => {
  const broken = '{\n  "version": 1,\n  "values": {\n<<<<<<< ours\n  }\n}';
  const { start, viewer, file, text, write, saved } = await studio(broken);
  expect(viewer.state.alerts).toEqual([{ text: expect.stringContaining(`${file}: line 4: not valid JSON`) }]);
  const { edit, ask, state } = await start();
  await edit('distance', 8);
  await expect(ask('saveTuning', { onConflict: 'overwrite' })).rejects.toThrow('line 4');
  expect(text()).toBe(broken);
  write({});
  await ask('saveTuning');
  expect([saved(), state().file.failure]).toEqual([{ 'follow/distance': 8 }, undefined]);
});

test.each([
  ['', 'line 1: not valid JSON'],
  ['{"version": 1,\n"values": {"a": 1,\n}}', 'line 3: not valid JSON'],
  ['{"values": {},\n"version": 2}', 'line 2: this Camscope reads version 1'],
  ['[]', 'line 1: expected "version"'],
  ['{"version": 1,\n"values": [1]}', 'line 2: expected "values"'],
  ['{"version": 1, "values": {\n"a": 1,\n"b": null}}', 'line 3: "b" is not a value'],
  ['['.repeat(100_000), 'limit of 64 levels'],
])('parseTuning refuses case %#', (text, message) => {
  expect(() => parseTuning(text)).toThrow(message);
});

test('any path survives the file', () => {
  const values = parseTuning('{"version":1,"values":{"__proto__":1,"10":true,"9":"a\\"b","constructor":[1e-7,2]}}');
  expect(Object.keys(values).length).toBe(4);
  expect(Object.entries(parseTuning(tuningJson(values)))).toEqual(Object.entries(values));
});

test('edits and presets are on disk without the app closing, and reach the game through the next one', async () => {
  const { hub, start } = await studio();
  const { edit, ask } = await start();
  await ask('setPreset', { name: 'wide', values: { 'follow/fov': 90 } });
  await edit('distance', 8);
  const book = join(hub.dataDir, 'edits.json');
  await expect.poll(() => existsSync(book) && JSON.parse(readFileSync(book, 'utf8')).edits.length).toBe(1);
  const { settings, state } = await (await studio(undefined, { dataDir: hub.dataDir })).start();
  expect(settings.distance).toBe(8);
  expect(state()).toMatchObject({
    unsaved: ['follow/distance'],
    presets: [{ name: 'wide', values: { 'follow/fov': 90 } }],
  });
});

test.each([true, false])('loadTuning works before and after tune, with enabled: %s', async (enabled) => {
  const warnings = consoleWarnings();
  const scope = testGame(await testHub(), { enabled });
  const [early, late] = [
    { size: 1, on: false },
    { size: 1, at: { x: 0, y: 0 } },
  ];
  scope.tune('early', early, { size: { max: 5 }, on: {} });
  scope.loadTuning({ version: 1, values: { 'early/size': 9, 'early/on': 'yes', 'late/at': [1, 2], 'gone/a': 1 } });
  scope.tune('late', late);
  expect([early, late]).toEqual([
    { size: 5, on: false },
    { size: 1, at: { x: 1, y: 2 } },
  ]);
  expect(warnings).toEqual([expect.stringContaining('"early/on" of the tuning file was not loaded')]);
});

test('a file that cannot be loaded never throws into the game', () => {
  const warnings = consoleWarnings();
  const scope = connect({ enabled: false });
  const settings = { size: 1 };
  scope.tune('a', settings);
  for (const file of ['{', null, { version: 2, values: { 'a/size': 2 } }, { version: 1 }]) scope.loadTuning(file);
  expect([settings.size, warnings.length]).toEqual([1, 4]);
});

test('a file that loads late does not undo an edit', async () => {
  const { scope, settings, edit } = await (await studio()).start();
  await edit('distance', 8);
  scope.loadTuning({ version: 1, values: { 'follow/distance': 3, 'follow/fov': 40 } });
  expect(settings).toMatchObject({ distance: 8, fov: 40 });
});
