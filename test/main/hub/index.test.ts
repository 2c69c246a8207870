import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Analyzer } from '../../../core/analysis/analyzer';
import { infoOf } from '../../../core/export/info';
import { RULES_VERSION } from '../../../core/index/run-index';
import { INDEX_VERSION, readIndex } from '../../../core/recording/index-record';
import { diskFile } from '../../../main/files/disk-file';
import { openFile } from '../../../main/files/open';
import { indexersInline } from '../../../main/hub/indexers';
import { FAULTY } from '../../core/analysis/cases/faulty';
import { analyse, conditions } from '../../core/analysis/cases/models';
import { frameAt, jsonGame, range, testFeed, testFolder, testHub, testViewer } from '../../support/hub';
import { recordingOf } from '../../support/recordings';
import { HELLO } from '../../support/sources';
import { pagesOf } from '../../support/timelines';

const RUN = [
  HELLO,
  ...FAULTY['a boom that springs back through a pillar']
    .make(conditions(1, 60, 'even'))
    .filter(({ type }) => type !== 'hello'),
];
const indexOf = async (path: string) => readIndex(await diskFile(path));

function fileOf(bytes: Uint8Array) {
  const path = join(testFolder(), 'run.mcap');
  writeFileSync(path, bytes);
  return path;
}

async function opened(path: string, options = {}) {
  const indexers = indexersInline();
  const calls = vi.spyOn(indexers, 'call');
  const hub = await testHub({ indexers, ...options });
  const feed = await testFeed(hub, await hub.open(path)).caughtUp();
  const { pages, history, analysis } = feed.timeline;
  const answers = { pages: pages.map(({ times, extremes }) => [times, extremes]), lanes: history.lanes, analysis };
  return { hub, feed, calls, answers: { ...answers, frames: await feed.allFrames() } };
}

test('an index spares all reading of frames, and a damaged one gives the same answers more slowly', async () => {
  const bytes = await recordingOf(RUN);
  const indexed = await opened(fileOf(bytes));
  expect([indexed.calls.mock.calls, indexed.answers.analysis.findings]).toMatchObject([[], [{ rule: 'pop' }]]);
  bytes[bytes.length - 300] ^= 0xff;
  const path = fileOf(bytes);
  const scanned = await opened(path);
  expect([await indexOf(path), scanned.calls.mock.calls.length > 0]).toEqual([undefined, true]);
  expect(scanned.answers).toEqual(indexed.answers);
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test('stored findings are not taken for those of another config', async () => {
  const config = join(testFolder(), 'checks.json');
  writeFileSync(config, '{"rules":{"pop":"off"}}');
  const { hub, feed, answers } = await opened(fileOf(await recordingOf(RUN)), { config });
  expect(answers.analysis.findings).toEqual([]);
  const viewer = await testViewer(hub);
  for (const [pop, severity] of [
    ['error', 'error'],
    [undefined, 'warning'],
  ]) {
    await viewer.ask('setChecks', { config: { rules: { pop } } });
    await expect.poll(() => feed.timeline.analysis).toMatchObject({ caughtUp: true, findings: [{ severity }] });
  }
});

test('info says the same from an index as from the frames, and a bookmark keeps the index', async () => {
  const path = fileOf(await recordingOf(RUN));
  const { hub } = await opened(path);
  await hub.workspace.runs[0].addMark({ type: 'mark', time: 1, text: 'here' });
  const quick = await openFile(path, { totalsOnly: true });
  expect(quick.totals).toBeDefined();
  expect(await infoOf(quick)).toEqual({ ...(await infoOf(await openFile(path))), marks: [{ time: 1, text: 'here' }] });
});

test("a live run's findings, and those stored with it, are those of its recording", async () => {
  const hub = await testHub();
  const bounds = (maxX: number, time: number) => ({ type: 'bounds', time, min: [-99, -99, -99], max: [maxX, 99, 99] });
  // A note may come long before its time.
  const game = await jsonGame(hub, bounds(1, 3));
  await game.sync();
  const [run] = hub.runs();
  const { timeline } = await testFeed(hub, run.id).caughtUp();
  for (const part of range(15)) {
    for (const i of range(25, part * 25)) {
      game.send(frameAt(i / 60, { frame: 2 * i, cameras: [{ name: 'main', position: [i / 60, i < 124 ? 2 : 6, 6] }] }));
      if (i === 260) game.send(bounds(99, i / 60), { type: 'mark', time: 1 });
    }
    await expect.poll(() => timeline.analysis.summary.frames).toBe(25 * (part + 1));
  }
  const offline = new Analyzer();
  for (const message of (await hub.recorded()).messages) offline.push(message);
  expect(timeline.analysis).toEqual({ ...offline.finish(), caughtUp: true });
  expect(offline.findings().map(({ rule }) => rule)).toEqual(expect.arrayContaining(['out-of-world', 'pop']));
  await hub.close();
  expect((await indexOf(run.store.path)).contents.findings.result).toEqual(offline.finish());
});

test('a run that has rested goes on when its game comes back, and keeps its index through a bookmark', async () => {
  const hub = await testHub();
  const frames = range(200).map((i) => frameAt(i / 10));
  for (const half of [frames.slice(0, 100), frames.slice(100)]) {
    const game = await jsonGame(hub, { type: 'hello', run: 'r' }, ...half);
    await game.sync();
    game.socket.close();
    await expect.poll(() => hub.workspace.games.connected).toEqual([]);
    await hub.runs()[0].indexed;
    hub.runs()[0].indexing.rest();
  }
  const [run] = hub.runs();
  await run.addMark({ type: 'mark', time: 1 });
  await run.indexed;
  expect(await testFeed(hub, run.id).allFrames()).toEqual(frames);
  expect((await indexOf(run.store.path)).contents.totals.frames).toBe(200);
});

/** When this fails, raise the version beside the digest that has changed, and then put in the new digest. */
test('what an index stores changes only with its version', () => {
  const runs = Object.values(FAULTY).map(({ make, clocks }) => make(conditions(1, 30, clocks[0])));
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  const digest = (value) => createHash('sha1').update(JSON.stringify(value, rounded)).digest('hex').slice(0, 12);
  const pages = runs.map((run) =>
    pagesOf(
      run.filter(({ type }) => type === 'frame'),
      60,
    ).map(({ detail: _, ...page }) => page),
  );
  expect([RULES_VERSION, digest(runs.map((run) => analyse(run).findings))]).toEqual([3, '58a776ea6a75']);
  expect([INDEX_VERSION, digest(pages)]).toEqual([2, 'f5bcf1f689b4']);
});
