import type { Feature } from '../../kit/features';
import { LensInset, LensPanel } from './panel';

export const lens: Feature = {
  panels: [{ id: 'lens', title: 'Lens', component: LensPanel, beside: 'view' }],
  Inset: LensInset,
};
