import type { XAxisProps } from 'recharts';
import { MEASURED_RESOLUTION } from '../../../core/timeline/series';
import { type Domain, fitDomain, ticks } from '../../kit/charts/scale';

type Axis = Pick<XAxisProps, 'type' | 'stroke' | 'tickSize' | 'tickFormatter'> & {
  domain: Domain;
  ticks: number[];
  tick: { fill: string; fontSize: number };
};

/** An axis of the sweep or of the frame-rate test, with round ticks. */
export function axisFor(
  values: number[],
  unit: string,
  domainOf: (least: number, most: number) => Domain = (least, most) =>
    fitDomain(least, most, undefined, MEASURED_RESOLUTION),
): Axis {
  const domain = domainOf(Math.min(...values), Math.max(...values));
  const marks = ticks(domain, 4);
  return {
    type: 'number',
    domain,
    ticks: marks.values,
    stroke: 'var(--line-strong)',
    tick: { fill: 'var(--text-dim)', fontSize: 10 },
    tickSize: 3,
    tickFormatter: (value: number) => `${value.toFixed(marks.decimals)} ${unit}`,
  };
}

export const CHART = { responsive: true, margin: { top: 14, right: 14, bottom: 0, left: 0 } };
