import type { Session } from '../session/session';
import { complain } from '../ui/toasts';
import { commitTyping } from '../ui/typing';

export type MenuName = 'File' | 'Edit' | 'Game' | 'Playback' | 'View' | 'Window' | 'Help';

/** Something that the user can do. It is in a menu, and a button or a key may do it too. */
export interface Action {
  id: string;
  label: string;
  /** In Electron's spelling: `CmdOrCtrl+O`, `Shift+Left`, `Space`. Of two actions with one key, the first enabled runs. */
  shortcut?: string;
  /** A second key, which no menu shows. */
  alias?: string;
  /** A line comes before it in its menu. For the first of a submenu, the line comes before the submenu. */
  separated?: boolean;
  /** The submenus that it is in, from the outermost. */
  under?: string[];
  enabled?: boolean;
  checked?: boolean;
  run(): unknown;
}

/** Gives some actions of one menu as they are now. It is called often, and must be cheap. */
export type ActionList = (session: Session | undefined) => Action[];

/** For actions that need a run: with none, they are listed and disabled. */
export function needsRun(
  session: Session | undefined,
  actions: (Omit<Action, 'run'> & { run(session: Session): unknown })[],
): Action[] {
  return actions.map((action) => ({
    ...action,
    enabled: session !== undefined && (action.enabled ?? true),
    run: () => session && action.run(session),
  }));
}

export function submenu<T extends Pick<Action, 'label' | 'under'>>(label: string, actions: T[]): T[] {
  return actions.map((action) => ({ ...action, under: [label, ...(action.under ?? [])] }));
}

export async function perform(action: Action | undefined): Promise<void> {
  try {
    if (!action || action.enabled === false) return;
    commitTyping();
    await action.run();
  } catch (error) {
    complain(error);
  }
}
