import { expect, test } from 'vitest';
import { arrangeZones, updateMsOf } from '../../../core/profile/zones';

const places = (zones) => arrangeZones(zones).map(({ name, start, depth }) => [name, start, depth]);

test('zones with no start follow each other, inside their parents', () => {
  const [update, camera, probe, render] = [
    { name: 'update', duration: 5 },
    { name: 'camera', duration: 2, depth: 1 },
    { name: 'probe', duration: 1, depth: 1 },
    { name: 'render', duration: 3 },
  ];
  const arranged = [
    ['update', 0, 0],
    ['camera', 0, 1],
    ['probe', 2, 1],
    ['render', 5, 0],
  ];
  expect(places([update, camera, probe, render])).toEqual(arranged);
  // As a logger writes them that prints each zone when it ends.
  expect(places([camera, probe, update, render])).toEqual(arranged);
});

test('zones with no depth nest by their times, and are counted once', () => {
  const zones = [
    { name: 'probe', start: 1.5, duration: 0.5 },
    { name: 'camera', start: 1, duration: 2 },
    { name: 'render', start: 5, duration: 3 },
    { name: 'update', start: 0, duration: 5 },
  ];
  expect(places(zones)).toEqual([
    ['update', 0, 0],
    ['camera', 1, 1],
    ['probe', 1.5, 2],
    ['render', 5, 0],
  ]);
  expect(updateMsOf({ type: 'frame', time: 0, zones })).toBe(8);
});
