import type { MarkerLane } from '../../kit/charts/lane';
import { pinAt } from '../../kit/charts/lane';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';

export function editLanes(session: Session): MarkerLane[] {
  const { model, startTime } = session.timeline;
  const bars = model.edits.map(({ time = startTime, path, value }) =>
    pinAt(session, time, typeof value === 'object' ? path : `${path} = ${value}`, token('edit')),
  );
  return bars.length > 0 ? [{ title: 'Edits', bars }] : [];
}
