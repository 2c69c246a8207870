import type { Feature } from '../../kit/features';
import { showPanel } from '../../kit/panels';
import { DemoPanel } from './panel';

export const demoGame: Feature = {
  panels: [
    {
      id: 'demo',
      title: 'Demo game',
      component: DemoPanel,
      beside: 'view',
      widthShare: 0.38,
      onDemand: true,
      standalone: true,
    },
  ],
  actions: { File: () => [{ id: 'demo', label: 'Start the demo game', run: () => showPanel('demo') }] },
};
