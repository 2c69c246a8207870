import { expect, test } from 'vitest';
import { fitDomain, labelTicks, ticks } from '../../renderer/kit/charts/scale';

const axisOf = (least: number, greatest: number) => labelTicks(ticks(fitDomain(least, greatest), 4));

test('a steady value gets round labels around it', () => {
  expect(axisOf(60, 60.00002)).toEqual({ labels: ['50', '55', '60', '65', '70'] });
});

test('tiny values fill their axis', () => {
  expect(axisOf(1e-7, 3e-7).labels).toEqual(['0', '1e-7', '2e-7', '3e-7']);
});

test('a small change of a large value counts from a base', () => {
  expect(axisOf(4_000_000, 4_000_040)).toEqual({ base: '4000000', labels: ['+0', '+10', '+20', '+30', '+40'] });
});
