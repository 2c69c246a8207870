import type { AddPanelOptions, DockviewApi, SerializedDockview } from 'dockview-react';
import { type ActionList, submenu } from '../kit/actions/action';
import { startsWithDemo } from '../kit/hub/address';
import { preference } from '../kit/hub/preferences';
import { focusNextPanel, focusPanel, panelElement } from './focus';
import { PANELS } from './panels';

const savedLayout = preference<SerializedDockview | undefined>('layout', undefined);
let dock: DockviewApi | undefined;

export function attachDock(api: DockviewApi): void {
  dock = api;
  const saved = savedLayout.get();
  try {
    if (saved && Object.keys(saved.panels).every((id) => Object.hasOwn(PANELS, id))) api.fromJSON(saved);
  } catch {
    api.clear();
  }
  if (api.totalPanels === 0) layOutByDefault(api);
  if (startsWithDemo) startDemo();
  else api.getPanel('demo')?.api.close();
  api.onDidLayoutChange(() => savedLayout.set(api.toJSON()));
}

function add(api: DockviewApi, id: string, options: Partial<AddPanelOptions> = {}): void {
  const { title, standalone } = PANELS[id];
  // A frame that leaves the page loads again.
  const renderer = standalone ? 'always' : 'onlyWhenVisible';
  api.addPanel({ id, title, component: 'panel', renderer, minimumHeight: 60, ...options } as AddPanelOptions);
}

function layOutByDefault(api: DockviewApi): void {
  const at = (referencePanel: string, direction: 'left' | 'below' | 'within'): Partial<AddPanelOptions> => ({
    position: { referencePanel, direction },
    inactive: direction === 'within',
  });
  add(api, 'view');
  add(api, 'inspector', { position: { direction: 'right' } });
  add(api, 'findings', at('inspector', 'within'));
  add(api, 'breakpoints', at('inspector', 'within'));
  add(api, 'compare', at('inspector', 'within'));
  add(api, 'tuning', at('inspector', 'below'));
  add(api, 'what-if', at('tuning', 'within'));
  add(api, 'timeline', at('view', 'below'));
  add(api, 'plots', at('timeline', 'below'));
  add(api, 'profiler', at('plots', 'within'));
  add(api, 'events', at('plots', 'within'));
  add(api, 'bookmarks', at('plots', 'within'));
  add(api, 'scene', at('view', 'left'));
  add(api, 'lens', at('view', 'within'));
  add(api, 'orientation', at('view', 'within'));
  const [width, height] = [innerWidth, innerHeight - 40];
  const size = (id: string, wanted: { width?: number; height?: number }): void => api.getPanel(id)?.api.setSize(wanted);
  size('inspector', { width: Math.min(360, Math.max(300, width * 0.23)) });
  size('scene', { width: Math.min(210, width * 0.14) });
  size('tuning', { height: height * 0.38 });
  const timelineHeight = height > 760 ? 214 : 180;
  const plotsHeight = height * (height > 760 ? 0.25 : 0.22);
  size('view', { height: height - timelineHeight - plotsHeight });
  size('timeline', { height: timelineHeight });
}

/** Brings a panel to the front, opening it if need be. */
export function showPanel(id: string): void {
  if (!dock) return;
  const beside = dock.getPanel(PANELS[id].beside ?? '');
  if (!dock.getPanel(id))
    add(dock, id, { position: beside ? { referencePanel: beside, direction: 'within' } : { direction: 'left' } });
  const api = dock.getPanel(id)?.api;
  const { height = 0 } = PANELS[id];
  api?.setActive();
  if (api && api.group.api.height < height) api.setSize({ height });
}

function goToPanel(id: string): void {
  showPanel(id);
  // It is in the page once React has drawn it.
  requestAnimationFrame(() => focusPanel(panelElement(id)));
}

export function startDemo(): void {
  const view = dock?.getPanel('view');
  if (!dock || !view || dock.getPanel('demo')) {
    showPanel('demo');
    return;
  }
  const sceneWidth = dock.getPanel('scene')?.api.width;
  const width = view.api.width * 0.38;
  add(dock, 'demo', { position: { referencePanel: view, direction: 'right' } });
  if (sceneWidth) dock.getPanel('scene')?.api.setSize({ width: sceneWidth });
  dock.getPanel('demo')?.api.setSize({ width });
}

function resetLayout(): void {
  if (!dock) return;
  const hadDemo = dock.getPanel('demo') !== undefined;
  dock.clear();
  layOutByDefault(dock);
  if (hadDemo) startDemo();
}

function toggleMaximized(): void {
  if (dock?.hasMaximizedGroup()) dock.exitMaximizedGroup();
  else dock?.activePanel?.api.maximize();
}

export const windowActions: ActionList = () => [
  ...Object.entries(PANELS)
    .filter(([, { standalone }]) => !standalone)
    .map(([id, { title }]) => ({ id: `panel-${id}`, label: title, run: () => goToPanel(id) })),
  ...submenu('Move the focus', [
    { id: 'next-panel', label: 'Next panel', shortcut: 'F6', separated: true, run: () => focusNextPanel(1) },
    { id: 'previous-panel', label: 'Previous panel', shortcut: 'Shift+F6', run: () => focusNextPanel(-1) },
  ]),
  {
    id: 'maximize',
    label: 'Maximize or restore the active panel',
    shortcut: 'Shift+Space',
    run: toggleMaximized,
  },
  { id: 'reset-layout', label: 'Reset the layout', run: resetLayout },
];
