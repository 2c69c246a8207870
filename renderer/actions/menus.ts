import type { Menu, MenuItem } from '../../protocol/bridge';
import { breakpointActions } from '../breakpoints/panel';
import { compareActions } from '../compare/actions';
import { debugViewActions } from '../debug-view/actions';
import { findingActions } from '../findings/actions';
import { gizmoActions } from '../gizmos/actions';
import { pathActions } from '../path-editor/actions';
import { plotActions } from '../plots/actions';
import { currentSession } from '../session/current';
import { windowActions } from '../shell/layout';
import { tuningActions } from '../tuning/actions';
import { whatIfActions } from '../what-if/actions';
import { type Action, type ActionList, type MenuName, perform } from './action';
import { fileActions } from './file';
import { gameActions } from './game';
import { helpActions } from './help';
import { playbackActions } from './playback';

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
