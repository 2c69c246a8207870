import { figure } from '../../core/analysis/words';

/** What the axes of the sweep and the frame-rate test share. */
export const AXIS = {
  type: 'number',
  stroke: 'var(--line-strong)',
  tick: { fill: 'var(--text-dim)', fontSize: 10 },
  tickSize: 3,
  tickFormatter: figure,
} as const;

export const CHART = { responsive: true, margin: { top: 14, right: 12, bottom: 0, left: 0 } };
