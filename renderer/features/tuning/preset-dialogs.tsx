import { request } from '../../kit/hub/connection';
import type { Session } from '../../kit/session/session';
import { DialogForm, openDialog } from '../../kit/ui/dialog';
import { complain } from '../../kit/ui/toasts';
import { activePreset, savePreset } from './presets';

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
