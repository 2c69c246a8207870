import type { Feature } from '../../kit/features';
import { plotActions } from './actions';
import { PlotsPanel } from './panel';

export const plots: Feature = {
  panels: [{ id: 'plots', title: 'Plots', component: PlotsPanel, beside: 'events' }],
  actions: { Window: plotActions },
};
