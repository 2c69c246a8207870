import type { Feature } from '../../kit/features';
import { compareActions } from './compare-actions';
import { ComparePanel } from './compare-panel';
import { FindValuesButton } from './find-values';
import { ghost } from './ghost-layer';
import { whatIfActions } from './what-if-actions';
import { WhatIfPanel } from './what-if-panel';

export const takes: Feature = {
  panels: [
    { id: 'compare', title: 'Compare', component: ComparePanel, beside: 'inspector' },
    { id: 'what-if', title: 'What-if', component: WhatIfPanel, beside: 'tuning' },
  ],
  actions: { Game: whatIfActions, Playback: compareActions },
  layers: [ghost],
  ProblemButton: FindValuesButton,
};
