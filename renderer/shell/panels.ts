import type { ComponentType } from 'react';
import { BookmarksPanel } from '../features/bookmarks/panel';
import { BreakpointsPanel } from '../features/breakpoints/panel';
import { DebugViewPanel } from '../features/debug-view/panel';
import { DemoPanel } from '../features/demo-game/panel';
import { EventsPanel } from '../features/events/panel';
import { FindingsPanel } from '../features/findings/panel';
import { InspectorPanel } from '../features/inspector/panel';
import { LensPanel } from '../features/lens/panel';
import { OrientationPanel } from '../features/orientation/panel';
import { ScenePanel } from '../features/outliner/panel';
import { PathEditorPanel } from '../features/path-editor/panel';
import { PlotsPanel } from '../features/plots/panel';
import { ProfilerPanel } from '../features/profiler/panel';
import { ComparePanel } from '../features/takes/compare-panel';
import { WhatIfPanel } from '../features/takes/what-if-panel';
import { TimelinePanel } from '../features/timeline/panel';
import { TuningPanel } from '../features/tuning/panel';

interface PanelKind {
  title: string;
  component: ComponentType;
  /** The panel that it opens beside, as another tab. */
  beside?: string;
  /** In pixels. Opening it makes its place at least this high. */
  height?: number;
  /** It needs no run, and goes on while it is hidden. */
  standalone?: boolean;
}

/** Stored layouts name panels by these keys. */
export const PANELS: Record<string, PanelKind> = {
  view: { title: 'Debug view', component: DebugViewPanel },
  scene: { title: 'Scene', component: ScenePanel },
  lens: { title: 'Lens', component: LensPanel, beside: 'view' },
  orientation: { title: 'Orientation', component: OrientationPanel, beside: 'lens' },
  inspector: { title: 'Inspector', component: InspectorPanel, beside: 'findings' },
  findings: { title: 'Findings', component: FindingsPanel, beside: 'inspector' },
  tuning: { title: 'Tuning', component: TuningPanel, beside: 'inspector' },
  'what-if': { title: 'What-if', component: WhatIfPanel, beside: 'tuning' },
  compare: { title: 'Compare', component: ComparePanel, beside: 'inspector' },
  timeline: { title: 'Timeline', component: TimelinePanel, beside: 'plots' },
  plots: { title: 'Plots', component: PlotsPanel, beside: 'events' },
  profiler: { title: 'Profiler', component: ProfilerPanel, beside: 'plots' },
  events: { title: 'Events', component: EventsPanel, beside: 'plots' },
  bookmarks: { title: 'Bookmarks', component: BookmarksPanel, beside: 'plots' },
  breakpoints: { title: 'Breakpoints', component: BreakpointsPanel, beside: 'findings' },
  path: { title: 'Path editor', component: PathEditorPanel, beside: 'plots', height: 204 },
  demo: { title: 'Demo game', component: DemoPanel, standalone: true },
};
