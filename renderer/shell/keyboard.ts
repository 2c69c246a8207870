import { perform } from '../kit/actions/action';
import { currentActions } from '../kit/actions/menus';
import { shortcutOf } from '../kit/actions/shortcuts';

/** A key goes to the control that has the focus if that has a use for it, and otherwise to the app's actions. */

const EDITING =
  /^((CmdOrCtrl|Alt)\+)?(Shift\+)?(Left|Right|Up|Down|Home|End|Backspace|Delete|Enter|Escape)$|^CmdOrCtrl\+(Shift\+)?[ACVX]$/;
const UNDOING = /^CmdOrCtrl\+(Shift\+)?Z$/;
const APP_ONLY = /^CmdOrCtrl|F\d+$/;
const IN_WHOLE_NUMBER = /^\d$/;
const IN_NUMBER = /^(Shift\+)?[\dE.,+-]$/;
const ARROWS = /^(Left|Right|Up|Down|Home|End)$/;
const PRESSING = /^(Space|Enter)$/;

/** `reached` says that the focus came by the keyboard. A control that was clicked keeps the focus, but is not meant by Space. */
function hasUseFor(control: HTMLElement, shortcut: string, reached: boolean): boolean {
  if (control.matches('select')) return /^(Alt\+)?(Up|Down)$/.test(shortcut) || (reached && PRESSING.test(shortcut));
  if (control.matches('textarea, input:not([type=checkbox], [type=radio], [type=range])')) {
    // Undo is the app's, even there, unless the user is typing.
    if (UNDOING.test(shortcut)) return !control.matches('[data-committed=true]');
    if (EDITING.test(shortcut)) return true;
    if (control.matches('[inputmode=numeric]')) return IN_WHOLE_NUMBER.test(shortcut);
    return control.matches('[type=number]') ? IN_NUMBER.test(shortcut) : !APP_ONLY.test(shortcut);
  }
  if (control.matches('[role=tab]') && /^(Delete|Backspace)$/.test(shortcut)) return true;
  if (ARROWS.test(shortcut))
    return control.matches(reached ? '[type=range], [role=tab], [role=menuitem]' : '[type=range]');
  return reached && PRESSING.test(shortcut) && control.matches('button, input, summary, [role=tab], [role=menuitem]');
}

export function listenToKeys(): void {
  let reached = true;
  const onKey = (event: KeyboardEvent): void => {
    const target = event.target as HTMLElement;
    const shortcut = shortcutOf(event);
    if (event.defaultPrevented || target.closest('[role=dialog], [role=menu]') || hasUseFor(target, shortcut, reached))
      return;
    const actions = currentActions().filter((action) => action.shortcut === shortcut || action.alias === shortcut);
    const action = actions.find(({ enabled }) => enabled !== false);
    // A dropdown would take the key of a disabled action for a choice.
    if (!action && !(actions.length > 0 && target.matches('select'))) return;
    event.preventDefault();
    event.stopPropagation();
    void perform(action);
  };
  addEventListener('pointerdown', () => (reached = false), true);
  addEventListener('keydown', onKey);
  addEventListener(
    'keydown',
    (event) => {
      reached ||= event.key === 'Tab' || event.key === 'F6';
      // The dock's tabs take arrows and Space whatever is held with them, so the app has to come first.
      if ((event.target as HTMLElement).matches('[role=tab]')) onKey(event);
    },
    true,
  );
}
