import { perform } from '../kit/actions/action';
import { currentActions } from '../kit/actions/menus';
import { shortcutOf } from '../kit/actions/shortcuts';

/** Keys that a focused control has a use for. */
const CONTROL_KEYS = new Set(['Space', 'Enter', 'Left', 'Right', 'Up', 'Down', 'Home', 'End']);
/** What a text field does by itself with Ctrl. Undo is the app's, even there, unless the user is typing. */
const TEXT_KEYS = /^CmdOrCtrl\+(Shift\+)?([ACVX]|Left|Right|Home|End)$/;

export function listenToKeys(): void {
  let byPointer = false;
  addEventListener('pointerdown', () => (byPointer = true), true);
  addEventListener('keydown', (event) => {
    if (event.key === 'Tab' || event.key === 'F6') byPointer = false;
    const target = event.target as HTMLElement;
    if (event.defaultPrevented || target.closest('[role=dialog], [role=menu]')) return;
    const shortcut = shortcutOf(event);
    if (target.matches('textarea, select, input:not([type=checkbox], [type=range])')) {
      if (!/^CmdOrCtrl|F6$/.test(shortcut) || TEXT_KEYS.test(shortcut)) return;
      if (shortcut.endsWith('+Z') && !target.matches('[data-committed=true], select')) return;
    } else if (CONTROL_KEYS.has(shortcut)) {
      // A button that was clicked keeps the focus, but the user does not mean it by the space bar.
      const reached = !byPointer && target.matches('button, input, [role=tab], [role=menuitem]');
      if (reached && (shortcut === 'Space' || !target.matches('button:not([role])'))) return;
      if (shortcut !== 'Space' && target.matches('input[type=range]')) return;
    }
    const action = currentActions().find(
      (other) => [other.shortcut, other.alias].includes(shortcut) && other.enabled !== false,
    );
    if (!action) return;
    event.preventDefault();
    void perform(action);
  });
}
