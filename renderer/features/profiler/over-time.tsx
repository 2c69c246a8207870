import { type MouseEvent, type ReactNode, useMemo } from 'react';
import { seriesKey } from '../../../core/timeline/series';
import { RIGHT_MARGIN, Y_AXIS_WIDTH } from '../../kit/charts/axes';
import { Chart, type Painter } from '../../kit/charts/chart';
import { paintStack } from '../../kit/charts/painters';
import { yOf } from '../../kit/charts/scale';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';
import { Swatch } from '../../kit/ui/controls';
import { fixed } from '../../kit/ui/format';

/** A click this near a spike means the spike. */
const SNAP_PIXELS = 4;

/** Dashed, at the budget of all the zones together, if each has one. */
function paintWithBudget(zones: string[], budgetMs: number | undefined): Painter {
  const paint = paintStack(() => zones.map((name) => seriesKey('zone', name)));
  return (context, session, area, fitAxis) => {
    let domain = fitAxis('y', Number.NaN, Number.NaN);
    paint(context, session, area, (axis, least, greatest, resolution) => {
      domain = fitAxis(axis, least, Math.max(greatest, (budgetMs ?? 0) * 1.1), resolution);
      return domain;
    });
    if (budgetMs === undefined) return;
    context.fillStyle = token('warning');
    const y = Math.round(yOf(budgetMs, domain, area));
    for (let x = area.left; x < area.left + area.width; x += 8) context.fillRect(x, y, 4, 1);
    context.fillText(`budget ${fixed(budgetMs)} ms`, area.left + 4, y + 9);
  };
}

/** Each system's time, stacked over the visible range. With a zone selected, that zone alone. */
export function OverTime({ session, systems }: { session: Session; systems: string[] }): ReactNode {
  const { timeline, playhead, selected } = session;
  const zones = selected?.kind === 'zone' ? [selected.name] : systems;
  const budgets = zones.map((name) => session.budgetOf(name));
  const budgetMs =
    zones.length > 0 && budgets.every((budget) => budget !== undefined)
      ? budgets.reduce((a, b) => a + b, 0)
      : undefined;
  const names = JSON.stringify(zones);
  const paint = useMemo(() => paintWithBudget(JSON.parse(names), budgetMs), [names, budgetMs]);

  const snapToSlowest = ({ currentTarget, shiftKey }: MouseEvent): void => {
    const { start, end } = playhead.view;
    const reach = (SNAP_PIXELS * (end - start)) / (currentTarget.clientWidth - Y_AXIS_WIDTH - RIGHT_MARGIN);
    const [first, last] = [timeline.nearestIndex(playhead.time - reach), timeline.nearestIndex(playhead.time + reach)];
    const columns = zones.map((name) => timeline.values(seriesKey('zone', name), first, last));
    const totals = Array.from({ length: last - first + 1 }, (_, i) =>
      columns.reduce((sum, column) => sum + (column[i] || 0), 0),
    );
    const slowest = totals.reduce((best, total, i) => (total > totals[best] ? i : best), playhead.index - first);
    if (!shiftKey) session.move((head) => head.seek(first + slowest));
  };

  return (
    <figure className="plot grow" aria-label="Time of each system">
      <figcaption className="legend">
        {zones.map((name, i) => (
          <span
            key={name}
            className="legend-entry"
            title={budgets[i] === undefined ? undefined : `Budget: ${budgets[i]} ms`}
          >
            <Swatch color={session.color('zone', name)} />
            {name}
          </span>
        ))}
        <span className="dim">ms</span>
      </figcaption>
      <Chart label="Time of each system" paint={paint} onClick={snapToSlowest} />
    </figure>
  );
}
