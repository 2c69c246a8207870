import type { Menu, MenuItem } from '../../../protocol/bridge';
import { fromFeatures } from '../features';
import { currentSession } from '../session/sessions';
import { type Action, type MenuName, perform } from './action';

const MENUS: MenuName[] = ['File', 'Edit', 'Game', 'Playback', 'View', 'Window', 'Help'];

export function actionsIn(menu: MenuName, session = currentSession()): Action[] {
  return fromFeatures('actions').flatMap((lists) => lists[menu]?.(session) ?? []);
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
  return MENUS.map((label) => ({ label, items: itemsOf(actionsIn(label)) }));
}

export function currentActions(): Action[] {
  return MENUS.flatMap((menu) => actionsIn(menu));
}

export function performById(id: string): Promise<void> {
  return perform(currentActions().find((action) => action.id === id));
}
