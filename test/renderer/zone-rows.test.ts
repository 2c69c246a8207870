import { expect, test } from 'vitest';
import { zoneRows } from '../../renderer/features/inspector/zone-rows';

test('zones of the same name and parent are summed, with their children', () => {
  const zones = [
    ['update', 0, 2],
    ['cull', 1, 1],
    ['render', 0, 3],
    ['cull', 1, 0.5],
    ['audio', 0, 1],
    ['render', 0, 4],
    ['sort', 1, 1],
    ['cull', 1, 0.25],
  ].map(([name, depth, duration]) => ({ name, depth, duration }));
  expect(zoneRows(zones)).toEqual([
    { name: 'update', depth: 0, calls: 1, totalMs: 2 },
    { name: 'cull', depth: 1, calls: 1, totalMs: 1 },
    { name: 'render', depth: 0, calls: 2, totalMs: 7 },
    { name: 'cull', depth: 1, calls: 2, totalMs: 0.75 },
    { name: 'sort', depth: 1, calls: 1, totalMs: 1 },
    { name: 'audio', depth: 0, calls: 1, totalMs: 1 },
  ]);
});

test('zones that are never ended, and so nest without end, each get a row', () => {
  const zones = Array.from({ length: 10_000 }, (_, depth) => ({ name: 'leak', depth }));
  expect(zoneRows(zones).at(-1)).toEqual({ name: 'leak', depth: 9999, calls: 1, totalMs: 0 });
});
