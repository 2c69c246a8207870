import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { ROOT } from '../../support/command';
import { logText } from '../../support/faulty-logs';
import { range, testFolder, testHub, testViewer } from '../../support/hub';
import { Play } from '../../support/playtests';

const LOG = logText(new Play('keep').pops(2, 2).messages);

async function start() {
  const hub = await testHub({ dist: join(ROOT, 'dist') });
  return { hub, viewer: await testViewer(hub), folder: testFolder() };
}

test('checking again takes in new files and a changed config, and the folder is among the recent ones', async () => {
  const { hub, viewer, folder } = await start();
  writeFileSync(join(folder, 'a.jsonl'), LOG);
  await viewer.ask('open', { file: hub.workspace.library.grant(folder).id });
  expect([viewer.state.playtests.isStale, viewer.state.runs]).toEqual([false, []]);
  expect(viewer.state.recent).toMatchObject([{ path: folder, isFolder: true }]);
  expect((await viewer.ask('troubleMap', { level: 0 })).spots).toHaveLength(1);

  writeFileSync(join(folder, 'b.jsonl'), LOG);
  await viewer.ask('setChecks', { config: { accept: [{ rule: 'pop', why: 'A door.' }] } });
  expect(viewer.state.playtests.isStale).toBe(true);
  await viewer.ask('checkPlaytestsAgain');
  expect((await viewer.ask('playtests')).levels).toMatchObject([{ runs: 2, problems: [{ count: 4, why: 'A door.' }] }]);
  expect([viewer.state.playtests.isStale, (await viewer.ask('troubleMap', { level: 0 })).spots]).toEqual([false, []]);
  expect(readdirSync(folder)).toEqual(['a.jsonl', 'b.jsonl']);
});

test('a check that is cancelled leaves the one before, and a new one takes the place of one that is under way', async () => {
  const { hub, viewer, folder } = await start();
  const { playtests, jobs } = hub.workspace;
  writeFileSync(join(folder, 'a.jsonl'), LOG);
  await playtests.check({ paths: [folder], options: {} });
  jobs.once('change', () => jobs.cancel(jobs.list[0].id));
  await playtests.check({ paths: range(50).map(() => folder), options: {} });
  expect([jobs.list, (await viewer.ask('playtests')).runs.length]).toEqual([[], 1]);

  const long = playtests.check({ paths: range(50).map(() => folder), options: {} });
  await once(jobs, 'change');
  await Promise.all([long, playtests.check({ paths: [folder, folder], options: {} })]);
  expect(playtests.info.name).toBe('2 files');
});

test('playtests that are closed while they are checked again stay closed, and a check of others goes on', async () => {
  const { hub, folder } = await start();
  const { playtests, jobs } = hub.workspace;
  writeFileSync(join(folder, 'a.jsonl'), LOG);
  await playtests.check({ paths: [folder], options: {} });
  jobs.once('change', () => queueMicrotask(() => playtests.close()));
  await playtests.check({ paths: [folder, folder], options: {} });
  expect(playtests.info.name).toBe('2 files');

  jobs.once('change', () => queueMicrotask(() => playtests.close()));
  await playtests.check(playtests.checked.asked);
  expect(playtests.info).toBeUndefined();
});

test("a browser's copies are deleted when their check is cancelled, unless they are those of the open playtests", async () => {
  const { playtests, jobs, library } = (await start()).hub.workspace;
  const send = async () => library.file((await playtests.receive('a.jsonl', Readable.from([LOG]))).id).path;
  const [open, cancelled] = [await send(), await send()];
  await playtests.check({ paths: [open], options: {} });
  jobs.once('change', () => jobs.cancel(jobs.list[0].id));
  await playtests.check({ paths: [open, cancelled], options: {} });
  expect([open, cancelled].map(existsSync)).toEqual([true, false]);
});
