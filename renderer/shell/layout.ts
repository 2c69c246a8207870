import type { AddPanelOptions, DockviewApi, SerializedDockview } from 'dockview-react';
import { clamp } from '../../core/math/scalar';
import type { ActionList } from '../kit/actions/action';
import { submenu } from '../kit/actions/action';
import type { PanelKind } from '../kit/features';
import { fromFeatures } from '../kit/features';
import { startsWithDemo } from '../kit/hub/address';
import { preference } from '../kit/hub/preferences';
import { panelRequests, showPanel } from '../kit/panels';
import { memoryOfWindow } from '../kit/session/memory';
import { focusNextPanel, focusPanel, panelElement } from './focus';

/** A drag of a divider changes the layout many times, and it is stored once. */
const SAVE_MS = 300;
/** In pixels. A window that is lower than this gives the timeline and the plots less. */
const ROOMY_HEIGHT = 800;

const savedLayout = preference<SerializedDockview | undefined>('layout', undefined);
let dock: DockviewApi | undefined;

const panelKinds = (): PanelKind[] => fromFeatures('panels').flat();

export function kindOf(id: string): PanelKind | undefined {
  return panelKinds().find((kind) => kind.id === id);
}

export function attachDock(api: DockviewApi): void {
  dock = api;
  const saved = savedLayout.get();
  try {
    if (saved && Object.keys(saved.panels).every(kindOf)) api.fromJSON(saved);
  } catch {
    api.clear();
  }
  if (api.totalPanels === 0) layOutByDefault(api);
  const wasOpen = memoryOfWindow().part(
    'demo',
    (open?: boolean) => open,
    () => api.getPanel('demo') !== undefined,
  );
  if (wasOpen ?? startsWithDemo) open(api, 'demo');
  else api.getPanel('demo')?.api.close();
  let timer: ReturnType<typeof setTimeout> | undefined;
  api.onDidLayoutChange(() => {
    clearTimeout(timer);
    timer = setTimeout(() => savedLayout.set(api.toJSON()), SAVE_MS);
  });
  panelRequests.on('show', (id) => open(api, id));
}

function add(api: DockviewApi, id: string, options: Partial<AddPanelOptions> = {}): void {
  const { title, standalone } = kindOf(id) as PanelKind;
  // A frame that leaves the page loads again.
  const renderer = standalone ? 'always' : 'onlyWhenVisible';
  api.addPanel({ id, title, component: 'panel', renderer, minimumHeight: 60, ...options } as AddPanelOptions);
}

/** These six hold the places. Every other panel is a tab beside one of them. */
function layOutByDefault(api: DockviewApi): void {
  const at = (referencePanel: string, direction: 'left' | 'below' | 'within'): Partial<AddPanelOptions> => ({
    position: { referencePanel, direction },
    inactive: direction === 'within',
  });
  add(api, 'view');
  add(api, 'inspector', { position: { direction: 'right' } });
  add(api, 'tuning', at('inspector', 'below'));
  add(api, 'timeline', at('view', 'below'));
  add(api, 'plots', at('timeline', 'below'));
  add(api, 'scene', at('view', 'left'));
  for (const { id, beside = 'plots', onDemand } of panelKinds()) {
    if (!onDemand && !api.getPanel(id)) add(api, id, at(beside, 'within'));
  }
  const [width, height] = [innerWidth, innerHeight - 40];
  const size = (id: string, wanted: { width?: number; height?: number }): void => api.getPanel(id)?.api.setSize(wanted);
  const isRoomy = innerHeight >= ROOMY_HEIGHT;
  size('inspector', { width: clamp(width * 0.26, 320, 360) });
  size('scene', { width: clamp(width * 0.14, 160, 210) });
  size('tuning', { height: height * (isRoomy ? 0.38 : 0.32) });
  const timelineHeight = isRoomy ? 214 : 200;
  const plotsHeight = height * (isRoomy ? 0.25 : 0.22);
  size('view', { height: height - timelineHeight - plotsHeight });
  size('timeline', { height: timelineHeight });
}

function open(api: DockviewApi, id: string): void {
  const kind = kindOf(id) as PanelKind;
  const beside = api.getPanel(kind.beside ?? '');
  if (!api.getPanel(id)) {
    add(api, id, { position: beside ? { referencePanel: beside, direction: 'within' } : { direction: 'left' } });
    setAside(api, kind);
  }
  const panel = api.getPanel(id)?.api;
  const { height = 0 } = kind;
  panel?.setActive();
  if (panel && panel.group.api.height < height) panel.setSize({ height });
}

/** Gives a panel that wants one a place of its own, out of its neighbour's width. */
function setAside(api: DockviewApi, { id, beside = '', widthShare }: PanelKind): void {
  const [panel, neighbour, outliner] = [id, beside, 'scene'].map((each) => api.getPanel(each)?.api);
  if (!panel || !neighbour || widthShare === undefined) return;
  const [width, outlinerWidth] = [neighbour.group.api.width * widthShare, outliner?.group.api.width];
  panel.moveTo({ group: neighbour.group, position: 'right' });
  neighbour.setActive();
  outliner?.setSize({ width: outlinerWidth });
  panel.setSize({ width });
}

/** A panel that goes on by itself is moved, and never made again. */
function resetLayout(api: DockviewApi): void {
  api.exitMaximizedGroup();
  const kept = api.panels.filter(({ id }) => kindOf(id)?.standalone);
  for (const panel of api.panels) if (!kept.includes(panel)) api.removePanel(panel);
  layOutByDefault(api);
  for (const { id } of kept) setAside(api, kindOf(id) as PanelKind);
}

function goToPanel(id: string): void {
  showPanel(id);
  // It is in the page once React has drawn it.
  requestAnimationFrame(() => focusPanel(panelElement(id)));
}

function toggleMaximized(): void {
  if (dock?.hasMaximizedGroup()) dock.exitMaximizedGroup();
  else dock?.activePanel?.api.maximize();
}

export const windowActions: ActionList = () => [
  ...panelKinds()
    .filter(({ standalone }) => !standalone)
    .map(({ id, title }) => ({ id: `panel-${id}`, label: title, run: () => goToPanel(id) })),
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
  { id: 'reset-layout', label: 'Reset the layout', run: () => dock && resetLayout(dock) },
];
