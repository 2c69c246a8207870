import type { Menu, MenuItem } from '../../../protocol/bridge';
import { breakpointActions } from '../../features/breakpoints/panel';
import { debugViewActions } from '../../features/debug-view/actions';
import { fileActions } from '../../features/files/actions';
import { findingActions } from '../../features/findings/actions';
import { gameActions } from '../../features/game/actions';
import { gizmoActions } from '../../features/gizmos/actions';
import { helpActions } from '../../features/help/actions';
import { pathActions } from '../../features/path-editor/actions';
import { plotActions } from '../../features/plots/actions';
import { compareActions } from '../../features/takes/compare-actions';
import { whatIfActions } from '../../features/takes/what-if-actions';
import { playbackActions } from '../../features/timeline/actions';
import { tuningActions } from '../../features/tuning/actions';
import { windowActions } from '../../shell/layout';
import { currentSession } from '../session/sessions';
import { type Action, type ActionList, type MenuName, perform } from './action';

const MENUS: Record<MenuName, ActionList[]> = {
  File: [fileActions],
  Edit: [tuningActions, gizmoActions, pathActions],
  Game: [gameActions, breakpointActions, whatIfActions],
  Playback: [playbackActions, findingActions, compareActions],
  View: [debugViewActions],
  Window: [windowActions, plotActions],
  Help: [helpActions],
};

function actionsOf(lists: ActionList[]): Action[] {
  return lists.flatMap((list) => list(currentSession()));
}

function itemsOf(actions: Action[], depth = 0): MenuItem[] {
  return actions.flatMap(({ id, label, shortcut, enabled = true, checked, separated: wanted, under = [] }, i) => {
    const separated = wanted && i > 0;
    if (depth >= under.length) return { id, label, shortcut, enabled, checked, separated };
    const members = actions.filter((other) => other.under?.[depth] === under[depth]);
    if (members[0] !== actions[i]) return [];
    return { id: `${id} ${depth}`, label: under[depth], enabled: true, separated, items: itemsOf(members, depth + 1) };
  });
}

/** The same model makes the menus of a browser tab and the native ones. */
export function currentMenus(): Menu[] {
  return Object.entries(MENUS).map(([label, lists]) => ({ label, items: itemsOf(actionsOf(lists)) }));
}

export function currentActions(): Action[] {
  return actionsOf(Object.values(MENUS).flat());
}

export function performById(id: string): Promise<void> {
  return perform(currentActions().find((action) => action.id === id));
}
