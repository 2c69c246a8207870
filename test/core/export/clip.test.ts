import { expect, test } from 'vitest';
import { clip } from '../../../core/export/clip';
import type { LogMessage } from '../../../protocol/messages';
import { drain, HELLO, sourceOf } from '../../support/sources';

const triangle = (x: number) => [x, 0, 0, 1, 0, 0, 0, 1, 0];
const RUN: LogMessage[] = [
  HELLO,
  { type: 'mesh', name: 'door', positions: triangle(1) },
  { type: 'mesh', name: 'door', positions: triangle(2), part: 1 },
  { type: 'mesh', name: 'crate', positions: triangle(3) },
  { type: 'value', name: 'speed', unit: 'm/s' },
  { type: 'tunable', path: 'distance', value: 6, max: 9 },
  { type: 'frame', time: 1, transforms: [{ name: 'door', position: [4, 0, 0] }] },
  { type: 'mark', time: 1, text: 'before' },
  { type: 'tuned', time: 1, path: 'distance', id: 1, value: 7 },
  { type: 'mesh', time: 1, name: 'door', positions: triangle(4) },
  { type: 'mesh', time: 1, name: 'crate', positions: [] },
  { type: 'frame', time: 2 },
  { type: 'tuned', time: 2, path: 'distance', id: 2, value: 8 },
  { type: 'frame', time: 3 },
  { type: 'frame', time: 4 },
  { type: 'tuned', path: 'distance', id: 3, value: 9 },
  { type: 'mark', time: 2.5, text: 'added later' },
  { type: 'mark', time: 2.6, id: 'moved' },
  { type: 'mark', time: 4, id: 'moved' },
];

test('a frame whose summed time is a hair outside the range is kept', async () => {
  const frames = [0.9, 0.9999999999999999, 2.0000000000000013, 2.001].map((time) => ({ type: 'frame', time }));
  const { messages } = await drain(clip(sourceOf([HELLO, ...frames]), { from: 1, to: 2 }));
  expect(messages).toEqual([HELLO, frames[1], frames[2]]);
});

test('a clip holds what was in force at its start, and what happened inside it', async () => {
  const { messages } = await drain(clip(sourceOf(RUN), { from: 2, to: 3 }));
  expect(messages).toEqual([
    HELLO,
    { type: 'value', name: 'speed', unit: 'm/s' },
    { type: 'tunable', path: 'distance', value: 7, initial: 6, max: 9 },
    { type: 'mesh', name: 'door', positions: triangle(4) },
    { type: 'frame', time: 2, transforms: [{ name: 'door', position: [4, 0, 0] }] },
    { type: 'tuned', time: 2, path: 'distance', id: 2, value: 8 },
    { type: 'frame', time: 3 },
    { type: 'mark', time: 2.5, text: 'added later' },
  ]);
});

test('either end of a range can be left open', async () => {
  const times = async (range: object) => (await drain(clip(sourceOf(RUN), range))).frames.map(({ time }) => time);
  expect(await times({ from: 2.5 })).toEqual([3, 4]);
  expect(await times({ to: 2 })).toEqual([1, 2]);
});

test('an empty or backward range is refused', async () => {
  await expect(drain(clip(sourceOf(RUN), { from: 9 }))).rejects.toThrow('the run goes from 1 to 4 s');
  expect(() => clip(sourceOf(RUN), { from: 3, to: 2 })).toThrow('after its end');
});

test('a bookmark with no id that was removed or edited stays so in a clip', async () => {
  const marks = ['gone', 'old', 'same'].map((text) => ({ type: 'mark', time: 2, text }));
  const changes = [
    { type: 'mark', time: 2, id: 'unnamed 0', removed: true },
    { type: 'mark', time: 2, id: 'unnamed 1', text: 'new' },
  ];
  const { messages } = await drain(
    clip(sourceOf([HELLO, { type: 'frame', time: 2 }, ...marks, ...changes]), { from: 1 }),
  );
  expect(messages.slice(2).map(({ text }) => text)).toEqual(['new', 'same']);
});

test('a clip is incomplete unless it ends before the gap', async () => {
  const gap = { type: 'incomplete', why: 'damaged', start: 3, end: 4 };
  const gapsIn = async (range) => (await drain(clip(sourceOf([...RUN, gap]), range))).messages.filter(({ why }) => why);
  expect([await gapsIn({ to: 2 }), await gapsIn({ from: 2 }), await gapsIn({ from: 4 })]).toEqual([[], [gap], [gap]]);
});
