import { tuningCode } from '../../../core/tuning/code';
import { tuningJson } from '../../../core/tuning/values';
import { type ActionList, needsRun, submenu } from '../../kit/actions/action';
import { canEdit, edit, redo, undo } from '../../kit/edits/edits';
import { historyOf, nameOf } from '../../kit/edits/undo-history';
import { preference } from '../../kit/hub/preferences';
import type { Session } from '../../kit/session/session';
import { tell } from '../../kit/ui/toasts';
import { askPresetName, askToDeletePreset } from './preset-dialogs';
import { activePreset, applyPreset, flip, revert, tunedByPeople } from './presets';
import { saveTuning } from './save';
import { showHowToShip } from './ship';

const LABEL_LENGTH = 40;

/** Hides the groups that are named after a camera other than the one in use. */
export const activeCameraOnly = preference('tuneActiveCameraOnly', false);

async function copy({ info, timeline }: Session, write: typeof tuningCode): Promise<void> {
  await navigator.clipboard.writeText(write(info.tuning?.toSave ?? {}, timeline.model.tunables.values()));
  tell('Copied the tuning');
}

export const tuningActions: ActionList = (session) => {
  const editable = session !== undefined && canEdit(session);
  const history = session && historyOf(session);
  const tuning = session?.info.tuning;
  const tuned = editable ? Object.keys(tunedByPeople(session)) : [];
  const preset = editable ? activePreset(session) : undefined;
  const [last, next] = [history?.done.at(-1), history?.undone.at(-1)];
  return needsRun(session, [
    {
      id: 'undo',
      label: `Undo ${nameOf(last)}`.slice(0, LABEL_LENGTH).trim(),
      shortcut: 'CmdOrCtrl+Z',
      enabled: editable && !!last,
      run: undo,
    },
    {
      id: 'redo',
      label: `Redo ${nameOf(next)}`.slice(0, LABEL_LENGTH).trim(),
      shortcut: 'CmdOrCtrl+Shift+Z',
      enabled: editable && !!next,
      run: redo,
    },
    {
      id: 'revert-all',
      label: 'Revert all',
      enabled: tuned.length > 0,
      run: (shown) => revert(shown, tuned, 'revert all'),
    },
    {
      id: 'drop-inherited',
      label: 'Drop the edits from the last run',
      enabled: editable && Object.keys(tuning?.inherited ?? {}).length > 0,
      run: (shown) => edit(shown, tuning?.inherited ?? {}, 'dropping the edits'),
    },
    {
      id: 'save-tuning',
      label: 'Save tuning',
      shortcut: 'CmdOrCtrl+S',
      separated: true,
      enabled: !!tuning,
      run: (shown) => saveTuning(shown),
    },
    {
      id: 'copy-ts',
      label: 'Copy as TypeScript',
      enabled: Object.keys(tuning?.toSave ?? {}).length > 0,
      run: (shown) => copy(shown, tuningCode),
    },
    { id: 'copy-json', label: 'Copy as JSON', enabled: !!tuning, run: (shown) => copy(shown, tuningJson) },
    { id: 'ship-tuning', label: 'Ship the tuning…', enabled: !!tuning, run: showHowToShip },
    { id: 'new-preset', label: 'New preset…', separated: true, enabled: editable, run: askPresetName },
    { id: 'delete-preset', label: 'Delete this preset…', enabled: preset !== undefined, run: askToDeletePreset },
    { id: 'flip', label: 'Flip between two presets', shortcut: '\\', enabled: editable, run: flip },
    ...submenu(
      'Presets',
      (tuning?.presets ?? []).map(({ name, values }) => ({
        id: `preset-${name}`,
        label: name,
        enabled: editable,
        checked: name === preset,
        run: (shown: Session) => applyPreset(shown, values, `preset ${name}`),
      })),
    ),
    {
      id: 'tune-active-camera',
      label: "Hide other cameras' properties",
      separated: true,
      checked: activeCameraOnly.get(),
      run: () => activeCameraOnly.set(!activeCameraOnly.get()),
    },
  ]);
};
