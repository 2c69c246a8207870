import type { TunableMessage } from '../../../protocol/messages';
import { heldOf, isInView } from '../../kit/edits/held';
import type { Pen } from '../../kit/scene/draw/pen';
import type { Session } from '../../kit/session/session';
import { drawShape, shapeOf } from './shapes';

/** What is held is drawn last, so that its handles are on top and win the pointer. */
export function drawGizmos(pen: Pen, session: Session): void {
  const isHeld = ({ path }: TunableMessage): boolean => path === heldOf(session)?.path;
  const tunables = session.timeline.model.tunables
    .values()
    .filter(({ gizmo, path }) => gizmo && isInView(session, path));
  for (const tunable of tunables.sort((a, b) => Number(isHeld(a)) - Number(isHeld(b)))) {
    const shape = shapeOf(session, tunable);
    if (shape) drawShape(pen, session, shape, isHeld(tunable));
  }
}
