import { type ReactNode, useState } from 'react';
import { toggled } from '../../kit/hub/preferences';
import { SeriesField, SeriesPicker } from '../../kit/series/picker';
import { closePlot, newPlot, type Plot, plots, putPlot } from '../../kit/series/plots';
import type { Session } from '../../kit/session/session';
import { DialogForm, openDialog } from '../../kit/ui/dialog';

function PlotForm({ session, plot }: { session: Session; plot: Plot }): ReactNode {
  const [series, setSeries] = useState(plot.series);
  const [against, setAgainst] = useState(plot.against);
  const none = { name: 'Time', onChoose: () => setAgainst(undefined) };
  const submit = (): void => {
    if (series.length === 0) return;
    // Evidence that has been changed becomes a plot of the user's own.
    const isStored = plots.get().some(({ id }) => id === plot.id);
    if (!isStored) closePlot(session, plot);
    putPlot({ ...(isStored ? plot : newPlot()), series, against });
  };
  return (
    <DialogForm action="Plot" onSubmit={submit}>
      <SeriesPicker
        session={session}
        label="Search the series"
        chosen={series}
        onPick={(key) => setSeries(toggled(series, key))}
      />
      <SeriesField session={session} label="Against" series={against} onChoose={setAgainst} none={none} />
    </DialogForm>
  );
}

export function editPlot(session: Session, plot: Plot): void {
  openDialog('What to plot', <PlotForm session={session} plot={plot} />);
}
