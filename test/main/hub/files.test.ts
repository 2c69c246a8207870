import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { convertFile } from '../../../main/files/convert';
import { frameAt, jsonGame, range, read, testFeed, testFolder, testHub, testViewer } from '../../support/hub';
import { recordingOf, stockRead } from '../../support/recordings';
import { HELLO } from '../../support/sources';

const FRAMES = range(200).map((i) => frameAt(i / 10, { frame: i }));
const MESH = { type: 'mesh' as const, name: 'wall', positions: range(9) };
const LOG = [HELLO, MESH, ...FRAMES].map((message) => JSON.stringify(message)).join('\n');
const mark = (id: string) => ({ id, time: 1, text: `note ${id}` });
const marksIn = async (path: string) => (await read(path)).messages.flatMap((m) => (m.type === 'mark' ? m.id : []));

async function app(options = {}) {
  const hub = await testHub(options);
  const viewer = await testViewer(hub);
  const folder = testFolder();
  const choose = (name: string, content?: string | Uint8Array) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return hub.workspace.library.grant(join(folder, name));
  };
  return { hub, viewer, folder, choose };
}

test('a log opens as a run, and a range of it saves as a clip that stands alone', async () => {
  const { hub, viewer, choose } = await app();
  const run = await viewer.ask('open', { file: choose('run.jsonl', LOG).id });
  expect(await testFeed(hub, run).allFrames()).toEqual(FRAMES);
  await viewer.ask('mark', { run, mark: mark('a') });
  const clip = choose('clip.mcap');
  await viewer.ask('save', { run, file: clip.id, name: clip.name, from: 1, to: 2 });
  const { notes, frames } = await stockRead(clip.path);
  expect([notes.map(({ type }) => type), frames]).toEqual([['hello', 'mesh', 'mark'], FRAMES.slice(10, 21)]);
  expect(viewer.state.recent.map(({ name }) => name).slice(0, 2)).toEqual(['clip.mcap', 'run.jsonl']);
});

test('an upload opens, and a save with no path is a download', async () => {
  const { hub, viewer } = await app();
  const url = `http://${hub.address}/file?token=${hub.viewerToken}`;
  const file = await (await fetch(`${url}&name=../run.jsonl`, { method: 'POST', body: LOG })).text();
  const saved = await viewer.ask('save', { run: await viewer.ask('open', { file }), name: 'run.csv' });
  expect((await (await fetch(`${url}&id=${saved.file.id}`)).text()).trim().split('\n')).toHaveLength(201);
});

test('a file that cannot be read, or a cancelled job, leaves nothing behind', async () => {
  const convert = vi.fn(convertFile);
  const { hub, viewer, choose } = await app({ convert });
  await expect(viewer.ask('open', { file: choose('empty.mcap', '').id })).rejects.toThrow(/^empty.mcap: .*empty/);
  await expect(viewer.ask('open', { file: choose('bad.jsonl', `${LOG}\n{]\n`).id })).rejects.toThrow(/line 203/);
  convert.mockImplementation(async (conversion, onProgress, signal) => {
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    return convertFile(conversion, onProgress, signal);
  });
  const opening = viewer.ask('open', { file: choose('run.jsonl', LOG).id });
  await expect.poll(() => viewer.state.jobs).toMatchObject([{ label: 'Opening run.jsonl' }]);
  await viewer.ask('cancel', { job: viewer.state.jobs[0].id });
  expect(await opening).toBeUndefined();
  expect([viewer.state.runs, viewer.state.jobs, readdirSync(join(hub.dataDir, 'recordings'))]).toEqual([[], [], []]);
});

test("bookmarks are kept with a live run and an ended one, and opening a run's own file gives that run", async () => {
  const { hub, viewer, choose } = await app();
  const game = await jsonGame(hub, HELLO, ...FRAMES);
  await game.sync();
  const run = await viewer.run();
  const { path } = hub.runs()[0].store;
  expect(await hub.open(path)).toBe(run);
  await viewer.ask('mark', { run, mark: mark('live') });
  const copy = choose('copy.mcap');
  await viewer.ask('save', { run, file: copy.id, name: copy.name });
  expect(await read(copy.path)).toMatchObject({ frames: FRAMES, truncated: false });
  game.socket.close();
  await expect.poll(() => viewer.state.runs[0].connected).toBe(false);
  await viewer.ask('mark', { run, mark: mark('ended') });
  expect([await marksIn(copy.path), await marksIn(path)]).toEqual([['live'], ['live', 'ended']]);
  expect((await stockRead(path)).frames).toEqual(FRAMES);
});

test.each([
  ['whole', 1],
  ['cut-off', 0.5],
])('bookmarks are kept in a %s recording that was opened', async (_, part) => {
  const { hub, viewer, choose } = await app();
  const bytes = await recordingOf([HELLO, ...FRAMES]);
  const file = choose('run.mcap', bytes.subarray(0, bytes.length * part));
  const { frames } = await read(file.path);
  const run = await viewer.ask('open', { file: file.id });
  await Promise.all(['a', 'b'].map((id) => viewer.ask('mark', { run, mark: mark(id) })));
  const feed = await testFeed(hub, run).caughtUp();
  expect([await feed.allFrames(), feed.notes.slice(-2)]).toMatchObject([frames, [mark('a'), mark('b')]]);
  expect(await marksIn(file.path)).toEqual(['a', 'b']);
  expect([(await read(file.path)).truncated, feed.timeline.gaps().length > 0]).toEqual([part < 1, part < 1]);
  if (part === 1) expect((await stockRead(file.path)).notes.slice(1)).toMatchObject([mark('a'), mark('b')]);
});

test('a viewer is told of the frames that damage cost', async () => {
  const { hub, viewer, choose } = await app();
  const bytes = await recordingOf([HELLO, ...FRAMES]);
  bytes[(await stockRead(bytes)).chunks[2].end - 5] ^= 0xff;
  const feed = await testFeed(hub, await viewer.ask('open', { file: choose('run.mcap', bytes).id })).caughtUp();
  expect(await feed.allFrames()).toEqual([...FRAMES.slice(0, 30), { ...FRAMES[60], dropped: 30 }, ...FRAMES.slice(61)]);
  expect(feed.timeline.gaps()).toEqual([{ why: expect.stringMatching(/damaged at byte/), start: 2.9, end: 6 }]);
});

test.each([
  ['written over', (path, bytes) => writeFileSync(path, bytes)],
  ['replaced', (path, bytes) => [rmSync(path), writeFileSync(path, bytes)]],
])('a run whose file is %s stays the same run, and the other file gets none of its bookmarks', async (_, replace) => {
  const { hub, viewer, choose } = await app();
  const file = choose('run.mcap', await recordingOf([HELLO, ...FRAMES]));
  const run = await viewer.ask('open', { file: file.id });
  await expect(viewer.ask('save', { run, file: file.id, name: file.name })).rejects.toThrow(/another name/);
  const other = await recordingOf([HELLO, frameAt(77)]);
  replace(file.path, other);
  await expect(viewer.ask('mark', { run, mark: mark('a') })).rejects.toThrow(/could not be kept.*changed or removed/);
  const saved = choose('saved.mcap');
  await viewer.ask('save', { run, file: saved.id, name: saved.name });
  expect([(await read(saved.path)).frames, await marksIn(saved.path)]).toEqual([FRAMES, ['a']]);
  expect(await testFeed(hub, run).allFrames()).toEqual(FRAMES);
  expect(readFileSync(file.path).equals(other)).toBe(true);
});

test("an ended game's recording that is replaced is neither saved as that run nor written to", async () => {
  const { hub, viewer, choose } = await app();
  (await jsonGame(hub, HELLO, ...FRAMES)).socket.close();
  const run = await viewer.run();
  await expect.poll(() => viewer.state.runs[0].connected).toBe(false);
  await hub.runs()[0].indexed;
  const [{ path }, other] = [hub.runs()[0].store, await recordingOf([HELLO, frameAt(77)])];
  writeFileSync(path, other);
  await expect(viewer.ask('save', { run, file: choose('a.mcap').id, name: 'a' })).rejects.toThrow(/changed or removed/);
  await expect(viewer.ask('mark', { run, mark: mark('a') })).rejects.toThrow(/could not be kept/);
  await expect(viewer.ask('save', { run, file: choose('a.mcap').id, name: 'a' })).rejects.toThrow(/changed or removed/);
  expect(readFileSync(path).equals(other)).toBe(true);
  const { timeline } = await testFeed(hub, run).caughtUp();
  expect(timeline.gaps()).toMatchObject([{ why: expect.stringMatching(/could not be read/) }]);
});

test('the disk budget removes the oldest automatic recordings, and never a saved one', async () => {
  const { hub, viewer, choose } = await app();
  const folder = join(hub.dataDir, 'recordings');
  mkdirSync(folder);
  const names = ['saved.mcap', ...range(3).map((i) => `game-20250101-00000${i}-abcdef.mcap`)];
  for (const [i, name] of names.entries()) {
    writeFileSync(join(folder, name), Buffer.alloc(400_000));
    utimesSync(join(folder, name), i + 1, i + 1);
  }
  await viewer.ask('setDiskBudget', { bytes: 2 ** 20 });
  expect(readdirSync(folder).sort()).toEqual([names[2], names[3], names[0]]);
  expect(viewer.state.disk).toMatchObject({ usedBytes: 800_000, budgetBytes: 2 ** 20 });

  const sent = choose(names[1], await recordingOf([HELLO, ...FRAMES]));
  const run = await viewer.ask('open', { file: sent.id });
  await expect.poll(() => viewer.state.recent[0]).toMatchObject({ path: sent.path, automatic: false });
  const doomed = hub.workspace.library.grant(join(folder, basename(sent.path)));
  await expect(viewer.ask('save', { run, file: doomed.id, name: doomed.name })).rejects.toThrow(/disk budget/);
});

async function expectLiveDespite(hub, frames, reason: RegExp) {
  await (await jsonGame(hub, HELLO, MESH, ...frames)).sync();
  const [run] = hub.runs();
  await expect.poll(() => run.info()).toMatchObject({ connected: true, alerts: [expect.stringMatching(reason)] });
  const feed = await testFeed(hub, run.id).caughtUp();
  expect([[...feed.notes[1].positions], await feed.allFrames()]).toEqual([MESH.positions, frames]);
}

test('a run that fills the budget alone stops recording, and stays live', async () => {
  const { hub, viewer } = await app();
  await viewer.ask('setDiskBudget', { bytes: 2 ** 20 });
  const frames = range(600).map((i) => frameAt(i, { events: [{ name: randomBytes(3000).toString('base64') }] }));
  await expectLiveDespite(hub, frames, /Recording stopped: .*disk budget/);
  const stored = await read(hub.runs()[0].store.path);
  expect(stored.frames.length).toBeGreaterThan(300);
  expect(stored.incomplete).toMatchObject([{ why: expect.stringMatching(/stopped.*disk budget/) }]);
});

test.runIf(existsSync('/dev/full'))('a full disk stops the recording, and the run stays live', async () => {
  const hub = await testHub();
  vi.spyOn(hub.workspace.library, 'automaticPath').mockReturnValue('/dev/full');
  await expectLiveDespite(hub, FRAMES, /Recording stopped: .*no space left/);
});

test('a data folder that cannot be used is reported and left alone, and the run stays live', async () => {
  const dataDir = testFolder();
  writeFileSync(join(dataDir, 'recordings'), 'a file');
  writeFileSync(join(dataDir, 'settings.json'), '{"version":99}');
  const { hub, viewer } = await app({ dataDir });
  await expectLiveDespite(hub, FRAMES, /Recording stopped: cannot write/);
  await viewer.ask('setPreference', { key: 'theme', value: 'light' });
  expect(viewer.state.alerts).toEqual([{ text: expect.stringMatching(/newer Camscope/) }]);
  expect(readFileSync(join(dataDir, 'settings.json'), 'utf8')).toBe('{"version":99}');
});
