import { expect, test } from 'vitest';
import { Analyzer } from '../../../core/analysis/analyzer';
import { FeedAnalysis } from '../../../core/timeline/feed-analysis';
import { BlockKind } from '../../../core/viewer-protocol';
import { frameAt, jsonGame, range, testFeed, testHub } from '../../support/hub';

test('analysing a live feed finds what analysing its recording does', async () => {
  const hub = await testHub();
  const bounds = (maxX: number, time: number) => ({ type: 'bounds', time, min: [-99, -99, -99], max: [maxX, 99, 99] });
  // A late hub hears of declarations before the frames that came earlier.
  const game = await jsonGame(hub, bounds(1, 3));
  await game.sync();
  const feed = await testFeed(hub, hub.runs()[0].id).caughtUp();
  for (const part of range(15)) {
    for (const i of range(25, part * 25)) {
      game.send(frameAt(i / 60, { frame: 2 * i, cameras: [{ name: 'main', position: [i / 60, i < 124 ? 2 : 6, 6] }] }));
      if (i === 260) game.send(bounds(99, i / 60), { type: 'mark', time: 1 });
    }
    await expect.poll(() => feed.frames().length).toBe(25 * (part + 1));
  }
  const live = new FeedAnalysis({});
  for (const { note, bytes, kind } of feed.received) {
    if (note) live.addNote(note);
    else live.addBlock(bytes, kind === BlockKind.open);
  }
  const offline = new Analyzer();
  for (const message of (await hub.recorded()).messages) offline.push(message);
  expect(live.result()).toEqual(offline.finish());
  expect(live.result().findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(['out-of-world', 'pop']));
});
