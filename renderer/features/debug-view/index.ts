import type { Feature } from '../../kit/features';
import { debugViewActions } from './actions';
import { DebugViewPanel } from './panel';

export const debugView: Feature = {
  panels: [{ id: 'view', title: 'Debug view', component: DebugViewPanel }],
  actions: { View: debugViewActions },
};
