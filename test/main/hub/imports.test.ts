import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { craneShot } from '../../support/gltf';
import { frameAt, range, read, testFolder, testHub, testViewer } from '../../support/hub';
import { recordingOf } from '../../support/recordings';
import { HELLO } from '../../support/sources';

const table = (rows = 40) =>
  `time,x,y,z\n${range(rows)
    .map((i) => `${i * 20},${i},0,${(i / 8).toFixed(3)}\n`)
    .join('')}`;
const mark = (id: string, time: number) => ({ id, time, text: id });

async function app(dataDir = testFolder(), folder = testFolder()) {
  const hub = await testHub({ dataDir });
  const viewer = await testViewer(hub);
  const info = (run: string) => hub.workspace.run(run).info();
  return {
    hub,
    viewer,
    info,
    choose(name: string, content?: string | Uint8Array) {
      if (content !== undefined) writeFileSync(join(folder, name), content);
      return hub.workspace.library.grant(join(folder, name));
    },
    async upload(name: string, body: string | Uint8Array) {
      const url = `http://${hub.address}/file?token=${hub.viewerToken}&name=${name}`;
      return (await fetch(url, { method: 'POST', body })).text();
    },
    open: (file: string, how = {}) => viewer.ask('open', { file, ...how }),
    recent: () => hub.workspace.library.state().recent,
    stored: (kind: string) => readdirSync(join(dataDir, kind)),
    async marks(run: string) {
      const { messages } = await read(info(run).path);
      const last = new Map(messages.flatMap((m) => (m.type === 'mark' ? [[m.id, m]] : [])));
      return [...last.values()].flatMap(({ id, time, removed }) => (removed ? [] : [[id, time]]));
    },
    async restart() {
      await hub.close();
      return app(dataDir, folder);
    },
  };
}

test('bookmarks stay on their frames through another time unit and a level, in one run and one recording', async () => {
  const { hub, viewer, choose, open, info, marks, recent, stored } = await app();
  const [file, level] = [choose('run.csv', table()), choose('level.glb', await craneShot().glb())];
  const first = await open(file.id);
  for (const each of [mark('pop', 0.5), mark('gone', 0.1), { ...mark('gone', 0.1), removed: true }])
    await viewer.ask('mark', { run: first, mark: each });
  const slow = await open(file.id, { options: { timeUnit: 's' }, isSettled: true, replaces: first });
  expect(await marks(slow)).toEqual([['pop', 500]]);
  const levelled = await open(file.id, { level: level.id });
  expect([await marks(levelled), info(levelled).opened]).toMatchObject([
    [['pop', 500]],
    { level, options: { timeUnit: 's' } },
  ]);
  expect([hub.workspace.runs.length, stored('recordings').length]).toEqual([1, 1]);
  await expect.poll(recent).toMatchObject([{ name: 'run.csv', kept: true }]);
});

test.each(['chosen', 'sent'])('a table that was %s opens from Recent as it was left, after a restart', async (how) => {
  const before = await app();
  const cut = table().slice(0, -3);
  const idOf = async (name, content) =>
    how === 'sent' ? before.upload(name, content) : before.choose(name, content).id;
  const level = await idOf('level.glb', await craneShot().glb());
  const run = await before.open(await idOf('my run.csv', cut), { options: { preset: 'unreal' }, level });
  await before.viewer.ask('mark', { run, mark: mark('pop', 0.5) });

  const { open, recent, info, marks } = await before.restart();
  expect(recent().map(({ name }) => name)).toEqual(['my run.csv']);
  const again = await open(recent()[0].id);
  expect(info(again)).toMatchObject({
    name: 'my run.csv',
    warnings: [expect.stringMatching(/cut off in line 41/)],
    opened: { options: { preset: 'unreal' }, level: { name: 'level.glb' } },
  });
  expect([await marks(again), recent().length]).toEqual([[['pop', 0.5]], 1]);
});

test('a file that is open is shown, and not opened a second time', async () => {
  const { hub, viewer, choose, upload, open, recent } = await app();
  const recording = await recordingOf([HELLO, frameAt(1)]);
  const ways = [
    async () => choose('a.csv').id,
    async () => choose('b.mcap').id,
    () => upload('c.csv', table()),
    () => upload('d.mcap', recording),
  ];
  choose('a.csv', table());
  choose('b.mcap', recording);
  for (const way of ways) {
    const [id, twin] = [await way(), await way()];
    const [run, atOnce] = await Promise.all([open(id), open(twin)]);
    await viewer.ask('mark', { run, mark: mark('a', 1) });
    expect([atOnce, await open(await way())]).toEqual([run, run]);
  }
  for (const { id } of recent()) await open(id);
  expect([
    hub.workspace.runs.length,
    recent()
      .map(({ name }) => name)
      .sort(),
  ]).toEqual([4, ['a.csv', 'b.mcap', 'c.csv', 'd.mcap']]);
});

test('a file that is written anew keeps its corrections, and leaves its bookmarks with the earlier run', async () => {
  const { viewer, choose, open, info, marks, recent } = await app();
  const first = await open(choose('run.csv', table()).id, { options: { preset: 'unity' } });
  await viewer.ask('mark', { run: first, mark: mark('pop', 0.5) });
  const second = await open(choose('run.csv', table(50)).id);
  expect([info(second).opened.options, await marks(second), await marks(first)]).toEqual([
    { preset: 'unity' },
    [],
    [['pop', 0.5]],
  ]);
  expect(recent().map(({ recording }) => recording)).toEqual([info(second).path, info(first).path]);
});

test('a recording gets the bookmarks that were made while it had a level, and opens once that level is gone', async () => {
  const before = await app();
  const file = before.choose('run.mcap', await recordingOf([HELLO, frameAt(1), frameAt(2)]));
  const level = before.choose('level.glb', await craneShot().glb());
  await before.viewer.ask('mark', { run: await before.open(file.id), mark: mark('a', 1) });
  await before.viewer.ask('mark', { run: await before.open(file.id, { level: level.id }), mark: mark('b', 2) });
  rmSync(level.path);

  const { open, choose, info, marks, stored } = await before.restart();
  const run = await open(choose('run.mcap').id);
  expect(info(run)).toMatchObject({
    path: file.path,
    alerts: [expect.stringMatching(/level was left out.*no such file/)],
  });
  expect([await marks(run), stored('recordings')]).toEqual([
    [
      ['a', 1],
      ['b', 2],
    ],
    [],
  ]);
});

test('a file that is refused is not listed, and nothing of it is kept', async () => {
  const { choose, upload, open, recent, stored, hub } = await app();
  await expect(open(await upload('other.mcap', '\x89MCAP0\r\n'))).rejects.toThrow();
  await expect(open(await upload('notes.csv', 'Dear reader'))).rejects.toThrow('not a camera log');
  const file = choose('run.mcap', await recordingOf([HELLO, frameAt(1)]));
  await open(file.id);
  await expect(open(choose('run.mcap', '').id)).rejects.toThrow('empty');
  expect([recent(), stored('recordings'), stored('uploads'), hub.workspace.state().questions]).toEqual([
    [],
    [],
    [],
    [],
  ]);
});

test('an ambiguous table is asked about once, and a plain one never', async () => {
  const { hub, viewer, choose, open } = await app();
  const file = choose('bare.csv', table().replace('time,x,y,z\n', ''));
  expect(await open(file.id)).toBeUndefined();
  await expect.poll(() => viewer.state.questions).toMatchObject([{ file }]);
  await viewer.ask('dismissQuestion', { file: file.id });
  await viewer.ask('close', { run: await open(file.id, { isSettled: true }) });
  expect([await open(file.id), await open(choose('plain.csv', table()).id)]).toEqual([
    expect.any(String),
    expect.any(String),
  ]);
  expect(hub.workspace.state().questions).toEqual([]);
});

test('an upload counts toward the disk budget, and goes with its recording', async () => {
  const before = await app();
  const padded = (name: string) => before.upload(name, table() + '\n'.repeat(600_000));
  await before.viewer.ask('setDiskBudget', { bytes: 2 ** 20 });
  for (const name of ['old.csv', 'new.csv']) await before.open(await padded(name));
  await before.upload('never-opened.csv', table());
  await before.hub.workspace.tidyDisk();
  const { stored } = await before.restart();
  expect([stored('uploads'), stored('recordings')]).toEqual([
    [expect.stringMatching(/^new-/)],
    [expect.stringMatching(/^new-/)],
  ]);
});

test('corrections that version 1 stored still apply', async () => {
  const [dataDir, folder] = [testFolder(), testFolder()];
  const stored = readFileSync(new URL('../../golden/version-1-imports.json', import.meta.url), 'utf8');
  writeFileSync(join(dataDir, 'imports.json'), stored.replace('"run.csv"', JSON.stringify(join(folder, 'run.csv'))));
  const { choose, open, info } = await app(dataDir, folder);
  expect(info(await open(choose('run.csv', table()).id)).opened.options).toEqual({
    preset: 'unity',
    columns: 'y=z,z=y',
  });
});
