import { type ActionList, needsRun } from '../../kit/actions/action';
import { hasGizmo, heldOf, hold, showsGizmos } from '../../kit/edits/held';
import { showPanel } from '../../kit/panels';
import { viewOf } from '../../kit/scene/debug-view';
import type { Session } from '../../kit/session/session';
import { tell } from '../../kit/ui/toasts';
import { ballAround, shapeOf } from './shapes';

/** Gives a tunable the handles, and turns the debug camera to it. */
export function editInView(session: Session, path: string): void {
  const { tunables, space } = session.timeline.model;
  const tunable = tunables.get(path);
  const shape = tunable && shapeOf(session, tunable);
  if (!shape) {
    tell(`${path} must be three finite numbers to have a place in the view.`);
    return;
  }
  showPanel('view');
  viewOf(session).setTool({ kind: 'select' });
  viewOf(session).show(ballAround(shape, space));
  hold(session, { path });
}

export const gizmoActions: ActionList = (session) =>
  needsRun(session, [
    {
      id: 'gizmos',
      label: 'Show all that can be dragged',
      shortcut: 'G',
      separated: true,
      checked: showsGizmos.get(),
      enabled: [...(session?.timeline.model.tunables.values() ?? [])].some(hasGizmo),
      run(shown) {
        showsGizmos.set(!showsGizmos.get());
        shown.changed();
      },
    },
    {
      id: 'gizmo-release',
      label: 'Put away the handles',
      shortcut: 'Escape',
      enabled: session !== undefined && heldOf(session) !== undefined && viewOf(session).tool.kind === 'select',
      run: (shown) => hold(shown, undefined),
    },
  ]);
