import { expect, test } from 'vitest';
import { BlockBuilder } from '../../../core/block/builder';
import { RunGuard } from '../../../core/model/guard';
import { range } from '../../support/hub';

function frameOf(list: string, numbers: number[]) {
  const rows = numbers.map((i) => ({ name: `n${i}`, camera: 'main', position: [0, 0, 0] }));
  return {
    type: 'frame',
    time: 0,
    [list]: list === 'values' ? Object.fromEntries(rows.map(({ name }) => [name, 1])) : rows,
  };
}

const WAYS = {
  frames: (guard, frame) => guard.admitFrame(frame),
  blocks(guard, frame) {
    const builder = new BlockBuilder();
    builder.addFrame(frame);
    return guard.admitNames(builder.build()).frame(0);
  },
};

test.each(Object.keys(WAYS))('in %s, each list that makes series may have 10,000 names and no more', (way) => {
  const guard = new RunGuard();
  for (const list of ['cameras', 'stages', 'targets', 'values', 'zones', 'inputs']) {
    WAYS[way](guard, frameOf(list, range(10_000)));
    expect(() => WAYS[way](guard, frameOf(list, [10_000]))).toThrow(`limit of 10,000 series of ${list}`);
    WAYS[way](guard, frameOf(list, [0]));
  }
});

test('the triangles of parts add up, and those of a mesh that is replaced or removed no longer count', () => {
  const guard = new RunGuard();
  const mesh = (name: string, millions: number, part?: number) => () =>
    guard.admitNote({ type: 'mesh', name, part, positions: { length: millions * 9e6 } });
  mesh('a', 2)();
  mesh('a', 2, 1)();
  expect(mesh('b', 2)).toThrow('5,000,000 triangles');
  mesh('a', 3)();
  mesh('b', 2)();
  expect(mesh('b', 1, 1)).toThrow('5,000,000 triangles');
  mesh('a', 0)();
  mesh('b', 3, 1)();
});

test.each(Object.keys(WAYS))("in a game's %s, names past the limit are left out and the frame is kept", (way) => {
  const warnings = new Set();
  const guard = new RunGuard(undefined, (text) => warnings.add(text));
  WAYS[way](guard, frameOf('stages', range(10_000)));
  expect(WAYS[way](guard, frameOf('stages', [10_000, 7])).stages.map(({ name }) => name)).toEqual(['n7']);
  expect([...warnings]).toEqual([expect.stringMatching(/10,000 series of stages/)]);
});
