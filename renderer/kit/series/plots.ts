import type { Evidence } from '../../../core/analysis/finding';
import { sameValue } from '../../../core/same-value';
import { seriesKey } from '../../../core/timeline/series';
import { preference } from '../hub/preferences';
import { showPanel } from '../panels';
import { perRun } from '../session/kept';
import type { Session } from '../session/session';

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

function removePlot(id: string): void {
  plots.set(plots.get().filter((plot) => plot.id !== id));
}

export function resetPlots(session: Session): void {
  evidenceOf(session).plots = [];
  session.changed();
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

/** The series that show the finding that was last chosen. They belong to the run, and are not stored. */
const evidenceOf = perRun('evidence', (): { plots: Plot[] } => ({ plots: [] }));

/** In place of the evidence for the finding before. With no camera, they are of the active one. */
export function plotEvidence(session: Session, camera: string | undefined, evidence: Evidence[]): void {
  evidenceOf(session).plots = evidence.map((quantity) => ({
    id: `evidence of ${quantity}`,
    series: [
      quantity === 'dt'
        ? seriesKey('frame', '', 'dt')
        : seriesKey(camera === undefined ? 'view' : 'camera', camera ?? '', quantity),
    ],
  }));
  if (evidence.length > 0) showPanel('plots');
}

/** The evidence comes first. A stored plot of the same series stands in for it. */
export function plotsOf(session: Session): Plot[] {
  const stored = plots.get();
  const isLike =
    ({ series }: Plot) =>
    (other: Plot) =>
      !other.against && sameValue(other.series, series);
  return [...new Set([...evidenceOf(session).plots.map((plot) => stored.find(isLike(plot)) ?? plot), ...stored])];
}

export function closePlot(session: Session, { id, series }: Plot): void {
  const evidence = evidenceOf(session);
  evidence.plots = evidence.plots.filter((plot) => !sameValue(plot.series, series));
  removePlot(id);
  session.changed();
}
