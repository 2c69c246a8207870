import type { Feature } from '../../kit/features';
import { playbackActions } from './actions';
import { TimelinePanel } from './panel';

export const timeline: Feature = {
  panels: [{ id: 'timeline', title: 'Timeline', component: TimelinePanel, beside: 'plots' }],
  actions: { Playback: playbackActions },
};
