import type { MarkMessage } from '../../../protocol/messages';
import { request } from '../../kit/hub/connection';
import type { Session } from '../../kit/session/session';
import { DialogForm, openDialog } from '../../kit/ui/dialog';
import { seconds } from '../../kit/ui/format';
import { complain } from '../../kit/ui/toasts';

export function keepBookmark({ info }: Session, mark: Omit<MarkMessage, 'type'>): void {
  request('mark', { run: info.id, mark }).catch(complain);
}

/** With no bookmark, it adds one where the cursor is now. */
export function editBookmark(session: Session, existing?: MarkMessage): void {
  const { id = Math.random().toString(36).slice(2), time = session.playhead.time, text } = existing ?? {};
  openDialog(
    `Bookmark at ${seconds(time, session.timeline.startTime)}`,
    <DialogForm action="Keep" onSubmit={(data) => keepBookmark(session, { id, time, text: String(data.get('note')) })}>
      <label className="field">
        Note
        <input name="note" defaultValue={text} maxLength={4096} placeholder="What happens here?" autoComplete="off" />
      </label>
    </DialogForm>,
  );
}
