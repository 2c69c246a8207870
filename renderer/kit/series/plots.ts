import type { Evidence } from '../../../core/analysis/finding';
import { seriesKey } from '../../../core/timeline/series';
import { showPanel } from '../../shell/layout';
import { preference } from '../hub/preferences';

export interface Plot {
  id: string;
  /** Series keys. */
  series: string[];
  /** The series on the x axis, in place of time. */
  against?: string;
  /** In place of `series`: how far each stage moved the camera, stacked. */
  stages?: boolean;
}

const DEFAULT_PLOTS: Plot[] = ['speed', 'distance', 'turnRate'].map((quantity) => ({
  id: quantity,
  series: [seriesKey('view', '', quantity)],
}));

export const plots = preference('plots', DEFAULT_PLOTS);

export function newPlot(fields: Partial<Plot> = {}): Plot {
  return { id: Math.random().toString(36).slice(2), series: [], ...fields };
}

/** Replaces the plot of the same id, or puts it first, where it can be seen. */
export function putPlot(plot: Plot): void {
  const all = plots.get();
  plots.set(
    all.some(({ id }) => id === plot.id) ? all.map((other) => (other.id === plot.id ? plot : other)) : [plot, ...all],
  );
  showPanel('plots');
}

export function removePlot(id: string): void {
  plots.set(plots.get().filter((plot) => plot.id !== id));
}

export function resetPlots(): void {
  plots.set(DEFAULT_PLOTS);
}

/** Opens a plot of these series, or closes the one that it opened. */
export function togglePlot(series: string[]): void {
  if (isPlotted(series)) removePlot(series.join());
  else putPlot({ id: series.join(), series });
}

export function isPlotted(series: string[]): boolean {
  return plots.get().some(({ id }) => id === series.join());
}

export function plotStages(): void {
  putPlot({ id: 'stages', series: [], stages: true });
}

/** Puts these first, in place of the evidence for the finding before. With no camera, they are of the active one. */
export function plotEvidence(camera: string | undefined, evidence: Evidence[]): void {
  const kept = plots.get().filter(({ id }) => !id.startsWith('evidence '));
  const shown = evidence.map((quantity) => {
    const key =
      quantity === 'dt'
        ? seriesKey('frame', '', 'dt')
        : seriesKey(camera === undefined ? 'view' : 'camera', camera ?? '', quantity);
    return (
      kept.find(({ series, against }) => !against && series.join() === key) ?? {
        id: `evidence ${quantity}`,
        series: [key],
      }
    );
  });
  plots.set([...new Set([...shown, ...kept])]);
  if (shown.length > 0) showPanel('plots');
}
