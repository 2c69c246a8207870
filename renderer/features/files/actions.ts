import type { RecentFile } from '../../../core/viewer-protocol';
import { type ActionList, needsRun } from '../../kit/actions/action';
import { request, useHub } from '../../kit/hub/connection';
import { chooseFile, fileNameFor, openById, readAgain, saveRun } from '../../kit/hub/files';
import { chooseFolder, chooseRuns } from '../../kit/hub/playtests';
import { showRun } from '../../kit/session/sessions';
import { askDiskBudget, askExport } from './dialogs';
import { askImportSettings } from './import-dialog';
import { dateAndTime, folderOf, titleOf, withEarlierRuns } from './recent';

const RECENT_IN_MENU = 6;

export const fileActions: ActionList = (session) => {
  const selection = session?.playhead.selection;
  const opened = session?.info.opened;
  const files = useHub.getState().state?.recent ?? [];
  const own = files.find(({ recording }) => recording && recording === session?.info.path);
  const others = files.filter((file) => file !== own && file.path !== session?.info.path);
  const recent = withEarlierRuns(others)
    .map(([latest]) => latest)
    .slice(0, RECENT_IN_MENU);
  const labelOf = (file: RecentFile): string => {
    const where = file.automatic ? dateAndTime(file.modified) : folderOf(file, files);
    return where ? `${titleOf(file)} (${where})` : titleOf(file);
  };
  return [
    { id: 'open', label: 'Open…', shortcut: 'CmdOrCtrl+O', run: chooseRuns },
    { id: 'open-playtests', label: 'Open a folder of playtests…', run: chooseFolder },
    ...needsRun(session, [
      {
        id: 'level',
        label: 'Put a glTF level behind it…',
        enabled: opened !== undefined,
        separated: true,
        async run({ info }) {
          const level = await chooseFile('level');
          if (level !== undefined) await readAgain(info, { level });
        },
      },
      {
        id: 'no-level',
        label: 'Take that level away',
        enabled: opened?.level !== undefined,
        run: ({ info }) => readAgain(info, { level: null }),
      },
      {
        id: 'import-settings',
        label: 'How this file is read…',
        enabled: !!opened?.assumptions.length,
        run: ({ info }) => askImportSettings(info),
      },
      {
        id: 'save',
        label: 'Save recording…',
        shortcut: 'CmdOrCtrl+Shift+S',
        separated: true,
        run: (shown) => saveRun(shown.info.id, fileNameFor(shown, 'mcap')),
      },
      {
        id: 'save-clip',
        label: 'Save the range as a clip…',
        enabled: selection !== undefined,
        run: (shown) =>
          selection &&
          saveRun(shown.info.id, fileNameFor(shown, 'mcap', '-clip'), { from: selection.start, to: selection.end }),
      },
      { id: 'export', label: 'Export…', shortcut: 'CmdOrCtrl+E', run: askExport },
      {
        id: 'keep',
        label: 'Keep this run',
        enabled: own !== undefined,
        checked: own?.kept === true,
        run: () => own && request('keep', { file: own.id, kept: !own.kept }),
      },
      {
        id: 'close',
        label: 'Close this run',
        run({ info }) {
          showRun(undefined);
          return request('close', { run: info.id });
        },
      },
    ]),
    ...recent.map((file, i) => ({
      id: `recent-${file.id}`,
      label: labelOf(file),
      separated: i === 0,
      run: () => openById(file.id),
    })),
    { id: 'disk-budget', label: 'Automatic recordings…', separated: true, run: askDiskBudget },
  ];
};
