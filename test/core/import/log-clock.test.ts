import { expect, test } from 'vitest';
import { readLog } from '../../../core/import/log';
import { drain, textFile } from '../../support/sources';

const read = (start: number, step: number, dt: number, options = {}) => {
  const frames = Array.from({ length: 61 }, (_, i) => ({ type: 'frame', time: start + i * step, dt }));
  const lines = [...frames, { type: 'mark', time: start + 30 * step }].map((line) => JSON.stringify(line));
  return drain(readLog(textFile('run.jsonl', lines.join('\n')), options));
};

test.each([
  ['Date.now()', 1.7e12, 1000 / 60],
  ['Date.now(), with steps in seconds', 1.7e12, 1 / 60],
  ['performance.now()', 5000, 1000 / 60],
])('a log that is timed by %s is read in seconds, and says so', async (_, start, dt) => {
  const { frames, messages, assumed } = await read(start, 1000 / 60, dt);
  expect(assumed).toEqual({ timeUnit: 'ms' });
  expect(frames[60]).toMatchObject({ time: expect.closeTo(start / 1000 + 1, 5), dt: expect.closeTo(1 / 60, 5) });
  expect(messages.find(({ type }) => type === 'mark').time).toBeCloseTo(start / 1000 + 0.5, 5);
});

test('a log in seconds assumes nothing, and the unit of any can be given', async () => {
  expect(await read(1.7e9, 0.5, 0.5)).toMatchObject({ assumptions: [], frames: { 2: { time: 1.7e9 + 1 } } });
  expect((await read(0, 10, 10)).assumed).toEqual({ timeUnit: 's' });
  expect((await read(0, 10, 10, { timeUnit: 'ms' })).frames[60]).toMatchObject({ time: 0.6, dt: 0.01 });
});
