import { type ActionList, needsRun, submenu } from '../../kit/actions/action';
import { showPanel } from '../../kit/panels';
import type { Session } from '../../kit/session/session';
import { comparerOf, type TakeChoice, takeChoices } from './comparer';
import { whatIfOf } from './what-if';

const CHOICES_IN_MENU = 8;

/** There is one second take, so a recorded one ends a what-if. */
export function compareWith(session: Session, choice: TakeChoice | undefined): void {
  whatIfOf(session).hide();
  comparerOf(session).choose(choice);
  if (choice) showPanel('compare');
}

export const compareActions: ActionList = (session) => {
  const chosen = session && comparerOf(session).choice;
  return needsRun(session, [
    {
      id: 'keep-take',
      label: 'Keep the range as the second take',
      separated: true,
      enabled: session?.playhead.selection !== undefined,
      run(shown) {
        compareWith(shown, undefined);
        comparerOf(shown).keepRange();
        showPanel('compare');
      },
    },
    ...submenu(
      'Compare with',
      (session ? takeChoices(session) : []).slice(0, CHOICES_IN_MENU).map((choice) => ({
        id: `compare-${choice.id}`,
        label: choice.label,
        checked: choice.id === chosen?.id,
        run: (shown: Session) => compareWith(shown, choice),
      })),
    ),
    { id: 'compare-again', label: 'Measure again', enabled: !!chosen, run: (shown) => comparerOf(shown).measure() },
    {
      id: 'compare-end',
      label: 'Stop comparing',
      enabled: !!(chosen ?? session?.second),
      run: (shown) => compareWith(shown, undefined),
    },
  ]);
};
