import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeBlock } from '../../../core/block/codec';
import { tidyFrame } from '../../../core/block/precision';
import { toJson } from '../../../protocol/json';
import { ROOT } from '../../support/command';
import { range, read, testGame, testHub } from '../../support/hub';
import { stockRead } from '../../support/recordings';
import { standardGame } from '../../support/standard-frame';

const golden = (name: string) => `${ROOT}test/golden/${name}`;

// These files stand for those that people have kept. They are never made again.
test.each(['version-1.mcap', 'version-1.camscope', 'version-1.jsonl'])('%s reads as it always has', async (name) => {
  const { messages, truncated, warnings } = await read(golden(name));
  const expected = readFileSync(golden('version-1.jsonl'), 'utf8').trim().split('\n');
  expect(messages.map((message) => JSON.parse(toJson(message)))).toEqual(expected.map((line) => JSON.parse(line)));
  expect([truncated, warnings]).toEqual([false, []]);
});

test("MCAP's own readers read the golden recording", async () => {
  expect((await stockRead(golden('version-1.mcap'))).frames).toEqual((await read(golden('version-1.mcap'))).frames);
});

test('the block in the manual holds what the manual says', () => {
  const [, hex] = /```text block\n(.*?)```/s.exec(readFileSync(`${ROOT}core/recording/FORMAT.md`, 'utf8'));
  const frames = decodeBlock(Buffer.from(hex.replace(/ {2}.*|\s/g, ''), 'hex')).frames();
  expect(frames).toEqual([1, 2, 3].map((time) => ({ type: 'frame', time, events: [{ name: 'hi' }] })));
});

test('standard frames take 12 times less disk than as JSON lines', async () => {
  const hub = await testHub();
  const scope = testGame(hub);
  const update = standardGame(scope);
  for (const _ of range(60 * 120)) scope.frame(1 / 60, update);
  await scope.close(100_000);
  await hub.close();
  const { frames } = await hub.recorded();
  const logBytes = frames.reduce((sum, frame) => sum + JSON.stringify(tidyFrame(frame)).length + 1, 0);
  expect(frames).toHaveLength(60 * 120);
  expect(logBytes / hub.runs()[0].store.bytes).toBeGreaterThan(12);
});
