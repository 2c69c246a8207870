import type { TunedValues } from '../../../core/tuning/values';
import { canEdit, edit } from '../../kit/edits/edits';
import { request } from '../../kit/hub/connection';
import type { Session } from '../../kit/session/session';
import { tell } from '../../kit/ui/toasts';

/** Gives values to the game. A run that is being studied has often ended by then, so they go to the game of its name. */
export async function applyToGame(session: Session, values: TunedValues, label?: string): Promise<void> {
  if (canEdit(session)) return edit(session, values, label);
  const isRunning = await request('editByName', { run: session.info.id, values });
  tell(
    isRunning
      ? 'Applied to the game that is running now, as unsaved edits'
      : 'The game gets these as unsaved edits when it next starts',
  );
}
