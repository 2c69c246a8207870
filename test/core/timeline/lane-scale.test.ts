import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupSpans } from '../../../core/timeline/lane-scale';

function spansOf(lengths: number[]) {
  let end = 0;
  return lengths.map((length, i) => {
    end += length;
    return { label: String(i % 2), start: end - length, end };
  });
}

test('changes too close to draw are one busy group, between the steady spans', () => {
  const spans = spansOf([100, ...Array(24).fill(1), 100]);
  expect([...groupSpans(spans, 0, 224, 5)]).toEqual([
    { first: 0, count: 1 },
    { first: 1, count: 24 },
    { first: 25, count: 1 },
  ]);
});

test('every span is in one group, and one that is long enough to draw stands alone', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 }), (lengths) => {
      const spans = spansOf(lengths);
      const groups = [...groupSpans(spans, 0, spans.at(-1).end, 5)].map(({ first, count }) =>
        lengths.slice(first, first + count),
      );
      expect(groups.flat()).toEqual(lengths);
      expect(groups.filter((group) => group.length > 1 && Math.max(...group) >= 5)).toEqual([]);
    }),
  );
});
