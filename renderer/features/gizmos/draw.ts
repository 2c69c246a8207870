import { isPath } from '../../../core/editing/keys';
import type { TunableMessage } from '../../../protocol/messages';
import { showsGizmos, useHeld } from '../../kit/edits/held';
import type { Pen } from '../../kit/scene/draw/pen';
import type { Session } from '../../kit/session/session';
import { drawPath } from '../path-editor/draw';
import { isInEditor } from '../path-editor/store';
import { groupOf } from '../tuning/groups';
import { drawShape, shapeOf } from './shapes';

export function hasGizmo({ gizmo, value }: TunableMessage): boolean {
  return gizmo !== undefined || isPath(value);
}

/** A group that is named after the selected hint or camera, such as `hints/arena`, belongs to it. */
function belongsToSelection({ selected }: Session, path: string): boolean {
  return (
    (selected?.kind === 'hint' || selected?.kind === 'camera') && `/${groupOf(path)}`.endsWith(`/${selected.name}`)
  );
}

/** What is held is drawn last, so that its handles are on top and win the pointer. */
export function drawGizmos(pen: Pen, session: Session): void {
  const { held } = useHeld.getState();
  const isHeld = ({ path }: TunableMessage): boolean => path === held?.path;
  const tunables = session.timeline.model.tunables.values().filter(hasGizmo);
  for (const tunable of tunables.sort((a, b) => Number(isHeld(a)) - Number(isHeld(b)))) {
    const { path } = tunable;
    if (!(showsGizmos.get() || isHeld(tunable) || isInEditor(session, path) || belongsToSelection(session, path)))
      continue;
    const shape = shapeOf(session, tunable);
    if (shape) drawShape(pen, session, shape, isHeld(tunable));
    else drawPath(pen, session, path);
  }
  pen.handle = undefined;
}
