import { Pencil, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLiveSession } from '../../kit/session/hooks';
import { Empty, IconButton, pressable } from '../../kit/ui/controls';
import { seconds } from '../../kit/ui/format';
import { oneTabStop } from '../../kit/ui/one-tab-stop';
import { editBookmark, keepBookmark } from './dialog';

export function BookmarksPanel(): ReactNode {
  const session = useLiveSession(250);
  const { timeline, playhead } = session;
  const marks = timeline.model.listMarks();
  if (marks.length === 0) {
    return (
      <Empty call="scope.mark('that felt wrong')">
        Press B to bookmark the frame at the cursor, with a note. A game can drop one too.
      </Empty>
    );
  }
  return (
    <div ref={oneTabStop} className="scroll" role="listbox" aria-label="Bookmarks">
      {marks.map((mark) => {
        const go = (): void => session.move((head) => head.seekTime(mark.time));
        const isHere = timeline.nearestIndex(mark.time) === playhead.index;
        return (
          <div key={mark.id} className={isHere ? 'row chosen' : 'row'}>
            <div className="grow with-unit" role="option" aria-selected={isHere} tabIndex={0} {...pressable(go)}>
              <span className="dim readout value">{seconds(mark.time, timeline.startTime)}</span>
              <span className="grow clip" title={mark.text}>
                {mark.text || 'No note'}
              </span>
            </div>
            <IconButton icon={Pencil} label="Change the note" onClick={() => editBookmark(session, mark)} />
            <IconButton
              icon={X}
              label="Remove the bookmark"
              onClick={() => keepBookmark(session, { ...mark, removed: true })}
            />
          </div>
        );
      })}
    </div>
  );
}
