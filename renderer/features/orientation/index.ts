import type { Feature } from '../../kit/features';
import { OrientationPanel } from './panel';

export const orientation: Feature = {
  panels: [{ id: 'orientation', title: 'Orientation', component: OrientationPanel, beside: 'view' }],
};
