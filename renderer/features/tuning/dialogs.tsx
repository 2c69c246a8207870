import type { ReactNode } from 'react';
import { editsSettled } from '../../kit/edits/edits';
import { request } from '../../kit/hub/connection';
import type { Session } from '../../kit/session/session';
import { Button } from '../../kit/ui/controls';
import { closeDialog, DialogForm, openDialog } from '../../kit/ui/dialog';
import { complain, tell } from '../../kit/ui/toasts';
import { activePreset, savePreset } from './presets';

const LISTED_PATHS = 8;

export async function saveTuning(session: Session, onConflict?: 'merge' | 'overwrite'): Promise<void> {
  await editsSettled(session);
  const { conflicts } = await request('saveTuning', { run: session.info.id, onConflict });
  if (conflicts) openDialog('The tuning file has changed on disk', <Conflict session={session} paths={conflicts} />);
  else tell(`Saved the tuning to ${session.info.tuning?.file.path}`);
}

function Conflict({ session, paths }: { session: Session; paths: string[] }): ReactNode {
  const choose = (onConflict: 'merge' | 'overwrite'): void => {
    closeDialog();
    saveTuning(session, onConflict).catch(complain);
  };
  const more = paths.length - LISTED_PATHS;
  return (
    <>
      <p>
        Since it was read, {session.info.tuning?.file.path} has changed in {paths.slice(0, LISTED_PATHS).join(', ')}
        {more > 0 && ` and ${more} more`}. Nothing has been written.
      </p>
      <p>Merging keeps those changes, except where you have an unsaved edit of the same value.</p>
      <footer>
        <Button onClick={closeDialog}>Cancel</Button>
        <Button onClick={() => choose('overwrite')}>Overwrite</Button>
        <Button className="primary" onClick={() => choose('merge')}>
          Merge
        </Button>
      </footer>
    </>
  );
}

export function askPresetName(session: Session): void {
  const submit = (data: FormData): void => {
    const name = String(data.get('name')).trim();
    const save = (): void => void savePreset(session, name).catch(complain);
    const taken = session.info.tuning?.presets.some((preset) => preset.name === name);
    if (taken) confirm(`Replace the preset "${name}"?`, 'Replace', save);
    else save();
  };
  openDialog(
    'New preset',
    <DialogForm action="Keep" onSubmit={submit}>
      <p>A preset holds the values that you have tuned. The app keeps it for games of this name.</p>
      <label className="field">
        Name
        <input name="name" required pattern=".*\S.*" maxLength={80} autoComplete="off" />
      </label>
    </DialogForm>,
  );
}

export function askToDeletePreset(session: Session): void {
  const name = activePreset(session);
  if (name === undefined) return;
  confirm(`Delete the preset "${name}"?`, 'Delete', () => {
    request('setPreset', { run: session.info.id, name }).catch(complain);
  });
}

function confirm(question: string, action: string, run: () => void): void {
  openDialog(
    question,
    <DialogForm action={action} onSubmit={run}>
      <p>The values that it holds now will be gone.</p>
    </DialogForm>,
  );
}
