import { expect, test } from 'vitest';
import { readLog } from '../../../core/import/log';
import { RunModel } from '../../../core/model/model';
import { Past } from '../../../core/model/versions';
import { seriesKey } from '../../../core/timeline/series';
import { toJson } from '../../../protocol/json';
import { frameAt, jsonGame, range, testFeed, testHub } from '../../support/hub';
import { drain, textFile } from '../../support/sources';
import { analyse } from '../analysis/cases/models';

const readMessages = (messages) => drain(readLog(textFile('run.jsonl', messages.map((m) => toJson(m)).join('\n'))));
const WAYS = {
  log: readMessages,
  async game(messages) {
    const hub = await testHub();
    await (await jsonGame(hub, ...messages)).sync();
    return hub.recorded();
  },
};
const at = (...times: number[]) => times.map((time) => frameAt(time));
const quarters = (count: number, from = 0) => at(...range(count).map((i) => from + i / 4));

/** A wall across the x axis, and two seconds of a camera that follows its target along z beside it. */
const wall = (x: number, time?: number) => ({
  type: 'mesh',
  name: 'wall',
  time,
  positions: [x, -99, -99, x, 99, -99, x, 0, 99],
});
const level = (x: number, fov: number) =>
  range(120).map((i) => ({
    type: 'frame',
    time: i / 60,
    dt: i === 0 ? 0 : 1 / 60,
    cameras: [{ name: 'main', position: [x, 2, 6 - i / 30], rotation: [0, 0, 0, 1], fov, near: 0.1 }],
    targets: [{ name: 'hero', position: [x, 2, -i / 30] }],
  }));

for (const [way, read] of Object.entries(WAYS)) {
  test(`in a ${way}, a clock that starts again goes on one step after the last frame`, async () => {
    const { frames, incomplete } = await read([...quarters(9, 100), ...quarters(3), ...quarters(2)]);
    expect(frames.map(({ time }) => time)).toEqual(range(14).map((i) => 100 + i / 4));
    expect(frames.flatMap((frame, i) => ('clockRestart' in frame ? [[i, frame.clockRestart]] : []))).toEqual([
      [9, 0],
      [12, 0],
    ]);
    expect(incomplete).toEqual([]);
  });

  test(`in a ${way}, notes go with their stretch, also when they come just ahead of it`, async () => {
    const mark = (time: number, text: string) => ({ type: 'mark', time, text });
    const { messages } = await read([
      wall(1, 0),
      ...quarters(21),
      mark(2, 'looking back'),
      mark(0, 'loaded'),
      wall(2, 0),
      ...quarters(9),
      mark(1, 'in the second'),
      wall(3, 2),
      ...quarters(1, 2.25),
    ]);
    const model = new RunModel(({ positions }) => positions[0], new Past());
    for (const message of messages) model.add(message);
    expect(model.listMarks().map(({ time, text }) => [time, text])).toEqual([
      [2, 'looking back'],
      [5.25, 'loaded'],
      [6.25, 'in the second'],
    ]);
    expect([1, 5, 5.25, 7.25, 7.5].map((time) => model.meshes.get('wall', time).parts[0])).toEqual([1, 1, 2, 2, 3]);
  });

  test(`in a ${way}, no rule finds a fault at the join, though the camera lands in the old level's wall`, async () => {
    const levels = [wall(40, 0), ...level(0, 60), wall(80, 0), ...level(40, 90)];
    const { messages } = await read(levels);
    expect(analyse(messages).findings).toEqual([]);
    const unmarked = messages.map(({ clockRestart, ...message }) => message);
    expect(analyse(unmarked).findings).not.toEqual([]);
  });
}

test('a fault in a later stretch is found, at its time in the run, also after an export', async () => {
  const second = level(40, 60);
  for (const frame of second.slice(60)) frame.cameras[0].position[1] += 1.5;
  const { messages, warnings } = await readMessages([...level(0, 60), ...second]);
  expect(warnings).toEqual(['the clock starts again at 0 s, so a new stretch of the run begins at 2.00 s']);
  expect(analyse(messages).findings).toMatchObject([{ rule: 'pop', end: expect.closeTo(3) }]);
  expect((await readMessages(messages)).messages).toEqual(messages);
});

test('a game may say that its clock has started again, however little it goes back', async () => {
  const { frames } = await readMessages([...quarters(9), frameAt(1.75, { clockRestart: 1.75 })]);
  expect(frames.at(-1)).toMatchObject({ time: 2.25, clockRestart: 1.75 });
});

test.each([
  ['two swapped rows', [0, 0.016, 0.05, 0.033], /line 4: time goes back from 0.05 to 0.033 s/],
  ['swapped rows a second apart', [1, 2, 4, 3], /line 4: time goes back from 4 to 3 s/],
  ['the newest row first', [30, 20, 10], /line 2: time goes back from 30 to 20 s: sort the file/],
])('a file with %s is out of order, and has no stretches', async (_, times, error) => {
  await expect(readMessages(at(...times))).rejects.toThrow(error);
});

test('the timeline has the join, and no speed across it', async () => {
  const hub = await testHub();
  await (await jsonGame(hub, ...quarters(9), ...quarters(4))).sync();
  const { timeline } = await testFeed(hub, hub.runs()[0].id).caughtUp();
  expect(timeline.history.lanes.get('join ').spans).toEqual([{ label: '0 s', start: 2, end: 2.25 }]);
  expect([...timeline.values(seriesKey('view', '', 'speed'), 8, 10)]).toEqual([1, Number.NaN, 1]);
});
