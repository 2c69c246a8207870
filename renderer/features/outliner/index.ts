import type { Feature } from '../../kit/features';
import { commandActions } from './command-actions';
import { OutlinerPanel } from './panel';

export const outliner: Feature = {
  panels: [{ id: 'scene', title: 'Scene', component: OutlinerPanel }],
  actions: { View: commandActions },
};
