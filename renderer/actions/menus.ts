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
import { complain } from '../ui/toasts';
import { whatIfActions } from '../what-if/actions';
import type { Action, ActionList, MenuName } from './action';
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

export function currentMenus(): { label: string; actions: Action[] }[] {
  const session = currentSession();
  return Object.entries(MENUS).map(([label, lists]) => ({ label, actions: lists.flatMap((list) => list(session)) }));
}

export function currentActions(): Action[] {
  return currentMenus().flatMap(({ actions }) => actions);
}

export async function perform(action: Action | undefined): Promise<void> {
  try {
    if (action && action.enabled !== false) await action.run();
  } catch (error) {
    complain(error);
  }
}

export function performById(id: string): Promise<void> {
  return perform(currentActions().find((action) => action.id === id));
}
