import type { MarkerLane } from '../../kit/charts/lane';
import { pinAt } from '../../kit/charts/lane';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';
import { editBookmark } from './dialog';

export function bookmarkLanes(session: Session): MarkerLane[] {
  const bars = [...session.timeline.model.marks.values()].map((mark) => ({
    ...pinAt(session, mark.time, mark.text || 'bookmark', token('accent')),
    onDoubleClick: () => editBookmark(session, mark),
  }));
  return bars.length > 0 ? [{ title: 'Bookmarks', bars }] : [];
}
