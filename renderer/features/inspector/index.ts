import type { Feature } from '../../kit/features';
import { InspectorPanel } from './panel';

export const inspector: Feature = {
  panels: [{ id: 'inspector', title: 'Inspector', component: InspectorPanel, beside: 'findings' }],
};
