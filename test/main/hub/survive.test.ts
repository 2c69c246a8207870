import { closeSync, ftruncateSync, openSync, readdirSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../../../agent/node';
import { Camscope } from '../../support/command';
import { point, range, read, testFeed, testFolder, testGame, testHub, testViewer } from '../../support/hub';

test('a game that reloads 100 times leaves a bounded list of runs, and every recording', async () => {
  const hub = await testHub();
  const viewer = await testViewer(hub);
  for (const load of range(100)) {
    const scope = connect({ url: hub.agentUrl, name: 'reloading' });
    for (const _ of range(3)) scope.frame(0.02, () => scope.camera('main').pose(point(load)));
    await scope.close();
  }
  await expect.poll(() => hub.workspace.games.connected).toEqual([]);
  expect(hub.runs().length).toBeLessThan(20);
  await expect.poll(() => viewer.state.runs.length).toBe(hub.runs().length);
  const folder = join(hub.dataDir, 'recordings');
  const runs = await Promise.all(readdirSync(folder).map((name) => read(join(folder, name))));
  expect(runs.every(({ frames }) => frames.length === 3)).toBe(true);
  expect(runs.map(({ frames }) => frames[0].cameras[0].position[0]).sort((a, b) => a - b)).toEqual(range(100));
});

test('two viewers that edit at once each get their own answers, and see the same last value', async () => {
  const hub = await testHub();
  const scope = testGame(hub);
  const settings = { distance: 0 };
  scope.tune('follow', settings);
  await scope.flush();
  const viewers = [await testViewer(hub), await testViewer(hub)];
  const run = await viewers[0].run();
  const feeds = viewers.map(() => testFeed(hub, run));
  const values = range(100, 1);
  const answers = await Promise.all(values.map((value) => viewers[value % 2].edit(run, 'follow/distance', value)));
  expect(answers.map(({ value }) => value)).toEqual(values);
  for (const feed of feeds) {
    const edits = () => feed.notes.filter(({ type }) => type === 'tuned');
    await expect.poll(() => edits().length).toBe(100);
    expect(edits().at(-1).value).toBe(settings.distance);
  }
});

const frame = (more: string) => `{"type":"frame","time":0,${more}}\n`;
const many = (count: number, item: (i: number) => string) => range(count).map(item).join(',');

test.each([
  ['16,777,216 bytes', (path) => writeFileSync(path, frame(`"note":"${'x'.repeat(200 * 2 ** 20)}"`))],
  ['64 levels', (path) => writeFileSync(path, frame(`"deep":${'['.repeat(4e6)}${']'.repeat(4e6)}`))],
  [
    '10,000 rays',
    (path) => writeFileSync(path, frame(`"rays":[${many(10_001, () => '{"name":"r","from":[0,0,0],"to":[0,0,1]}')}]`)),
  ],
  [
    '10,000 series',
    (path) =>
      writeFileSync(
        path,
        range(10_001)
          .map((i) => frame(`"values":{"v${i}":1}`))
          .join(''),
      ),
  ],
  [
    '2 GiB',
    (path) => {
      const file = openSync(path, 'w');
      writeSync(file, frame('"dt":1'));
      ftruncateSync(file, 2 ** 31 + 1);
      closeSync(file);
    },
  ],
])('a log past the limit of %s is refused within a heap of 64 MB', async (limit, write) => {
  const path = join(testFolder(), 'large.jsonl');
  write(path);
  const command = new Camscope(['info', path], { env: { ...process.env, NODE_OPTIONS: '--max-old-space-size=64' } });
  expect(await command.exited).toBe(2);
  expect(command.stderr).toContain(limit);
});
