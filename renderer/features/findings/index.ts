import type { Feature } from '../../kit/features';
import { acceptActions, findingActions } from './actions';
import { findingLanes } from './lane';
import { findingPins } from './layer';
import { FindingsPanel } from './panel';

export const findings: Feature = {
  panels: [{ id: 'findings', title: 'Findings', component: FindingsPanel, beside: 'inspector' }],
  actions: { Edit: acceptActions, Playback: findingActions },
  layers: [findingPins],
  lanes: findingLanes,
};
