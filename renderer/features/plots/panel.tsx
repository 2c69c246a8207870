import './plots.css';
import { Layers, Plus, RotateCcw, Settings2, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { labelOf } from '../../../core/timeline/labels';
import { resolutionOf } from '../../../core/timeline/series';
import { ActionButton } from '../../kit/actions/action-button';
import { Chart } from '../../kit/charts/chart';
import { type Line, linesOf, paintAgainst, paintLines, paintStack, stageKeys } from '../../kit/charts/painters';
import type { Plot } from '../../kit/series/plots';
import { closePlot, plots, plotsOf } from '../../kit/series/plots';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Empty, IconButton, Swatch } from '../../kit/ui/controls';
import { figure } from '../../kit/ui/format';
import { plotActions } from './actions';
import { editPlot } from './dialog';

export function PlotsPanel(): ReactNode {
  const session = useLiveSession();
  const { seriesKeys, frameCount, model } = session.timeline;
  const actions = plotActions(session);
  plots.use();
  const all = plotsOf(session);
  const lacks = (key: string | undefined): boolean => key !== undefined && !seriesKeys.has(key);
  const shown = all.filter(({ stages, series, against }) => stages || !(series.every(lacks) || lacks(against)));
  const waiting = session.caughtUp && frameCount > 0 ? all.filter((plot) => !shown.includes(plot)) : [];
  return (
    <div className="plots fill">
      <div className="panel grow">
        {shown.length === 0 ? (
          <Empty call="scope.value('speed').set(speed)">
            {frameCount === 0
              ? 'Plots show the history of any camera or value.'
              : 'Add a plot, or click a line of the inspector.'}
          </Empty>
        ) : (
          <div className="plot-grid scroll">
            {shown.map((plot) => (
              <PlotView key={plot.id} session={session} plot={plot} />
            ))}
          </div>
        )}
        {waiting.length > 0 && (
          <div className="waiting-plots">
            <span className="dim">Not plotted, as this run has no</span>
            {waiting.map((plot) => {
              const names = [...plot.series, plot.against ?? []]
                .flat()
                .filter(lacks)
                .map((key) => labelOf(key, model).name)
                .join(', ');
              return (
                <span key={plot.id} className="waiting-plot">
                  <span className="clip" title={names}>
                    {names}
                  </span>
                  <IconButton icon={X} label={`Remove the plot of ${names}`} onClick={() => closePlot(session, plot)} />
                </span>
              );
            })}
          </div>
        )}
      </div>
      <div className="plot-tools">
        <ActionButton from={actions} id="add-plot" icon={Plus} />
        <ActionButton from={actions} id="plot-stages" icon={Layers} />
        <ActionButton from={actions} id="reset-plots" icon={RotateCcw} />
      </div>
    </div>
  );
}

function PlotView({ session, plot }: { session: Session; plot: Plot }): ReactNode {
  const { model } = session.timeline;
  const paint = useMemo(() => {
    if (plot.stages) return paintStack(stageKeys);
    return plot.against ? paintAgainst(plot.against, plot.series) : paintLines(plot.series);
  }, [plot]);
  const lines = linesOf(session, plot.stages ? stageKeys(session) : plot.series);
  const labels = lines.map(({ key }) => labelOf(key, model));
  const against = plot.against ? labelOf(plot.against, model) : undefined;
  const title = plot.stages
    ? 'Moved by each stage'
    : labels.map(({ name }) => name).join(', ') + (against ? ` against ${against.name}` : '');
  const groups = [...new Set(labels.map(({ group }) => group))];
  return (
    <figure className="plot" aria-label={title}>
      <figcaption>
        <div className="legend grow">
          {groups.length === 1 && <span className="dim clip">{groups[0]}</span>}
          {lines.map((line) => (
            <LegendEntry key={line.key} session={session} line={line} withGroup={groups.length > 1} />
          ))}
          {against && <span className="dim">against {against.name}</span>}
        </div>
        {!plot.stages && (
          <IconButton icon={Settings2} label="Change this plot" onClick={() => editPlot(session, plot)} />
        )}
        <IconButton icon={X} label="Remove this plot" onClick={() => closePlot(session, plot)} />
      </figcaption>
      {lines.length > 0 ? (
        <Chart label={title} paint={paint} xUnit={against?.unit} />
      ) : (
        <Empty call="camera.stage('collision', position)">This camera reports no stages.</Empty>
      )}
    </figure>
  );
}

function LegendEntry({
  session: { timeline, playhead, second },
  line,
  withGroup,
}: {
  session: Session;
  line: Line;
  withGroup: boolean;
}): ReactNode {
  const { group, name, unit } = labelOf(line.key, timeline.model);
  const value = timeline.value(line.key, playhead.index);
  const other = second?.valueAt(line.key, playhead.time) ?? Number.NaN;
  return (
    <span className="legend-entry">
      <Swatch color={line.color} />
      <span className="clip" title={`${group} ${name}`}>
        {withGroup ? `${group} ${name}` : name}
      </span>{' '}
      {timeline.seriesKeys.has(line.key) ? (
        <b>{Number.isNaN(value) ? '–' : `${figure(value, resolutionOf(line.key))} ${unit}`}</b>
      ) : (
        <span className="hint">not in this run</span>
      )}
      {!Number.isNaN(other) && (
        <span className="second-value" title={second?.label}>
          {figure(other, resolutionOf(line.key))}
        </span>
      )}
    </span>
  );
}
