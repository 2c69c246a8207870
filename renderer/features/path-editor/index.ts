import type { Feature } from '../../kit/features';
import { pathActions } from './actions';
import { drawPaths } from './draw';
import { PathEditorPanel } from './panel';
import { PathButton } from './row-button';

export const pathEditor: Feature = {
  panels: [
    { id: 'path', title: 'Path editor', component: PathEditorPanel, beside: 'plots', height: 204, onDemand: true },
  ],
  actions: { Edit: pathActions },
  drawHandles: drawPaths,
  TunableButton: PathButton,
};
