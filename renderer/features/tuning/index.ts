import type { Feature } from '../../kit/features';
import { tuningActions } from './actions';
import { editLanes } from './lane';
import { TuningPanel } from './panel';

export const tuning: Feature = {
  panels: [{ id: 'tuning', title: 'Tuning', component: TuningPanel, beside: 'inspector' }],
  actions: { Edit: tuningActions },
  lanes: editLanes,
};
