import { request, useHub } from '../../kit/hub/connection';
import { fileNameFor, saveRun } from '../../kit/hub/files';
import type { Session } from '../../kit/session/session';
import { hasStills } from '../../kit/session/stills';
import { DialogForm, openDialog } from '../../kit/ui/dialog';
import { bytes, rangeText } from '../../kit/ui/format';
import { complain } from '../../kit/ui/toasts';

const FORMATS = {
  mcap: 'Recording (.mcap): everything, small',
  jsonl: 'Camera log (.jsonl): everything, as text',
  csv: 'Table (.csv): the active camera and values',
  glb: 'glTF (.glb): cameras, targets and level',
  'foxglove.mcap': 'Foxglove and Lichtblick (.foxglove.mcap)',
  'trace.json': 'Chrome trace (.trace.json): timings',
};

const GIGABYTE = 2 ** 30;

export function askExport(session: Session): void {
  const { selection } = session.playhead;
  const { startTime } = session.timeline;
  const submit = (data: FormData): void => {
    const range = data.get('part') === 'range' && selection ? { from: selection.start, to: selection.end } : undefined;
    const name = fileNameFor(session, String(data.get('format')), range && '-clip');
    saveRun(session.info.id, name, {
      ...range,
      pictures: data.get('pictures') !== 'no',
      tape: data.get('tape') !== 'no',
    }).catch(complain);
  };
  openDialog(
    'Export',
    <DialogForm action="Export" onSubmit={submit}>
      <label className="field">
        Format
        <select name="format" defaultValue={session.info.hasTape ? 'mcap' : 'jsonl'}>
          {Object.entries(FORMATS).map(([extension, label]) => (
            <option key={extension} value={extension}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        Part
        <select name="part">
          {selection && <option value="range">{rangeText(selection, startTime)}</option>}
          <option value="all">The whole run</option>
        </select>
      </label>
      {hasStills(session) && (
        <label className="field">
          The game's pictures
          <select name="pictures">
            <option value="yes">Kept, in a recording or a camera log</option>
            <option value="no">Left out</option>
          </select>
        </label>
      )}
      {session.info.hasTape && (
        <label className="field">
          The tape, which a replay needs
          <select name="tape">
            <option value="yes">Kept, with all input since the page loaded</option>
            <option value="no">Left out</option>
          </select>
        </label>
      )}
    </DialogForm>,
  );
}

export function askDiskBudget(): void {
  const disk = useHub.getState().state?.disk;
  if (!disk) return;
  const submit = (data: FormData): void => {
    request('setDiskBudget', { bytes: Number(data.get('budget')) * GIGABYTE }).catch(complain);
  };
  openDialog(
    'Automatic recordings',
    <DialogForm action="Apply" onSubmit={submit}>
      <p>
        Every run is recorded to {disk.folder}, which holds {bytes(disk.usedBytes)} now. Past the budget, the oldest are
        removed. A run that you have saved, bookmarked or kept is never removed, and does not count.
      </p>
      <label className="field">
        Disk budget in GB
        <input
          name="budget"
          type="number"
          min={0.001}
          step="any"
          required
          defaultValue={Number((disk.budgetBytes / GIGABYTE).toFixed(3))}
        />
      </label>
    </DialogForm>,
  );
}
