import type { Feature } from '../../kit/features';
import { profilerActions } from './actions';
import { ProfilerPanel } from './panel';

export const profiler: Feature = {
  panels: [{ id: 'profiler', title: 'Profiler', component: ProfilerPanel, beside: 'plots' }],
  actions: { Playback: profilerActions },
};
