import type { Feature } from '../../kit/features';
import { BreakpointsPanel, breakpointActions } from './panel';
import { watchBreakpoints } from './watch';

export const breakpoints: Feature = {
  panels: [{ id: 'breakpoints', title: 'Breakpoints', component: BreakpointsPanel, beside: 'inspector' }],
  actions: { Game: breakpointActions },
  watch: watchBreakpoints,
};
