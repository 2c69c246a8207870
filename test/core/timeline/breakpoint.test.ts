import { expect, test } from 'vitest';
import { firstHit } from '../../../core/timeline/breakpoint';
import { seriesKey } from '../../../core/timeline/series';
import { frameAt, range } from '../../support/hub';
import { timelineOf } from '../../support/timelines';

const above = (series: string, limit: number) => ({ on: 'value', series, crossing: 'above', limit }) as const;

test('a steady speed does not cross a limit at a cut, and a real rise across one does', () => {
  const run = (speedAfter: number) =>
    timelineOf(
      range(100).map((i) => {
        const x = (i * (i < 50 ? 2 : speedAfter)) / 60;
        return frameAt(i / 60, { cameras: [{ name: 'main', position: [x, 0, i < 50 ? 0 : 40], cut: i === 50 }] });
      }),
    );
  const speed = seriesKey('view', '', 'speed');
  expect(firstHit(run(2), above(speed, 1), 0)).toBeUndefined();
  expect(firstHit(run(2), above(speed, 1), 51)).toBeUndefined();
  expect(firstHit(run(5), above(speed, 3), 0)).toBe(51);
});

test('a value that only reaches its limit does not go above it', () => {
  const timeline = timelineOf([0, 0.1, 0.1, 0.11].map((lag, i) => frameAt(i, { values: { lag } })));
  expect(firstHit(timeline, above(seriesKey('value', 'lag'), 0.1), 0)).toBe(3);
});
