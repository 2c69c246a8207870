import { type ActionList, needsRun } from '../../kit/actions/action';
import { newPlot, plotStages, resetPlots } from '../../kit/series/plots';
import { editPlot } from './dialog';

export const plotActions: ActionList = (session) =>
  needsRun(session, [
    { id: 'add-plot', label: 'Add a plot…', separated: true, run: (shown) => editPlot(shown, newPlot()) },
    { id: 'plot-stages', label: 'Plot what each stage moved', run: plotStages },
    { id: 'reset-plots', label: 'Reset the plots', run: resetPlots },
  ]);
