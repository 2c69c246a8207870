import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seriesKey } from '../../core/timeline/series';
import { drawBand, isBand } from '../../renderer/kit/charts/band';
import { xOf, yOf } from '../../renderer/kit/charts/scale';
import { traceOf } from '../../renderer/kit/charts/trace';
import { frameAt, range } from '../support/hub';
import { timelineOf } from '../support/timelines';

const VIEW = { start: 0, end: 20 };
const DOMAIN: [number, number] = [-1, 10];

function chartOf(value: (frame: number) => number, width = 100) {
  const timeline = timelineOf(range(1200).map((i) => frameAt(i / 60, { values: { v: value(i) } })));
  return {
    trace: traceOf(timeline, seriesKey('value', 'v'), VIEW, width),
    area: { left: 30, top: 4, width, height: 200 },
  };
}

test('a series that swings within each pixel is a band, and a smooth one with a spike is a line', () => {
  const swinging = chartOf((i) => Math.sin(i));
  const smooth = chartOf((i) => (i === 500 ? 10 : Math.sin(i / 100)));
  expect([swinging, smooth].map(({ trace, area }) => isBand(trace, DOMAIN, area))).toEqual([true, false]);
});

test('a band shows a one-frame spike as one narrow column, on whole pixels of any screen', () => {
  const screen = fc.record({
    spike: fc.integer({ min: 0, max: 1199 }),
    width: fc.double({ min: 40, max: 300, noNaN: true }),
    scale: fc.constantFrom(0.8, 1, 1.25, 2),
  });
  fc.assert(
    fc.property(screen, ({ spike, width, scale }) => {
      const { trace, area } = chartOf((i) => (i === spike ? 10 : Math.sin(i)), width);
      const filled = [];
      const context = { getTransform: () => ({ a: scale }), fillRect: (...box) => filled.push(box) };
      drawBand(context, trace, VIEW, DOMAIN, area);
      const tall = filled.filter(([, top, wide]) => wide > 0 && top < yOf(9, DOMAIN, area));
      expect(tall.length).toBeGreaterThan(0);
      for (const [left, , wide] of tall) {
        expect(Math.abs(left + wide / 2 - xOf(spike / 60, VIEW, area))).toBeLessThan(3);
        expect(wide * scale).toBeGreaterThan(0.99);
      }
      expect(filled.flat().filter((edge) => Math.abs(edge * scale - Math.round(edge * scale)) > 1e-6)).toEqual([]);
    }),
    { numRuns: 40 },
  );
});
