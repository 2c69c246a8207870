import type { Feature } from '../../kit/features';
import { EventsPanel } from './panel';

export const events: Feature = {
  panels: [{ id: 'events', title: 'Events', component: EventsPanel, beside: 'plots' }],
};
