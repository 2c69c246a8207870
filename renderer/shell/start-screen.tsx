import { FolderOpen, Gamepad2, Map as MapIcon, Pin, PinOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../core/analysis/words/units';
import type { RecentFile } from '../../core/viewer-protocol';
import { askDiskBudget } from '../features/files/dialogs';
import { dateAndTime, folderOf, titleOf, withEarlierRuns } from '../features/files/recent';
import { ConnectHelp } from '../features/help/connect-help';
import { request, useHub } from '../kit/hub/connection';
import { openById } from '../kit/hub/files';
import { chooseFolder, chooseRuns } from '../kit/hub/playtests';
import { showPanel } from '../kit/panels';
import { showRun } from '../kit/session/sessions';
import { Button, FoldButton, IconButton } from '../kit/ui/controls';
import { bytes } from '../kit/ui/format';
import { complain } from '../kit/ui/toasts';

const RECENT_SHOWN = 9;

function Recent({ file, all }: { file: RecentFile; all: RecentFile[] }): ReactNode {
  const { id, path, bytes: size, modified, recording, kept } = file;
  const keep = (): unknown => request('keep', { file: id, kept: !kept }).catch(complain);
  return (
    <div className="recent-file">
      <button type="button" className="row recent" title={path} onClick={() => openById(id).catch(complain)}>
        <span className="grow clip">
          {titleOf(file)} <span className="dim">{folderOf(file, all)}</span>
        </span>
        {kept && <span className="badge">kept</span>}
        <span className="dim">{dateAndTime(modified)}</span>
        <span className="dim size">{file.isFolder ? 'folder' : bytes(size)}</span>
      </button>
      {recording && (
        <IconButton
          icon={kept ? PinOff : Pin}
          label={kept ? 'Let the disk budget remove it' : 'Keep it'}
          onClick={keep}
        />
      )}
    </div>
  );
}

function Runs({ runs: [latest, ...earlier], all }: { runs: RecentFile[]; all: RecentFile[] }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Recent file={latest} all={all} />
      {earlier.length > 0 && (
        <div className="earlier-runs">
          <FoldButton open={open} onClick={() => setOpen(!open)}>
            {counted(earlier.length, 'earlier run')}
          </FoldButton>
          {open && earlier.map((file) => <Recent key={file.id} file={file} all={all} />)}
        </div>
      )}
    </>
  );
}

export function StartScreen(): ReactNode {
  const { state } = useHub();
  if (!state) return null;
  const { recent, disk, runs } = state;
  const demo = (): void => {
    showPanel('demo');
    showRun(runs.findLast(({ name, connected }) => connected && name === 'demo')?.id);
  };
  return (
    <div className="start-screen cover">
      <div className="start-columns">
        <header>
          <img src="/icon.svg" alt="" width={48} height={48} />
          <div className="grow">
            <h1>Camscope</h1>
            <p>Find the fault in a game camera, see why it moved, and prove the fix.</p>
          </div>
          <IconButton
            icon={FolderOpen}
            label="Open a file"
            className="large"
            showLabel
            onClick={() => chooseRuns().catch(complain)}
          />
          <IconButton
            icon={MapIcon}
            label="Open playtests"
            title="Choose a folder of recordings, to see where in the level the camera fails"
            className="large"
            showLabel
            onClick={() => chooseFolder().catch(complain)}
          />
          <IconButton icon={Gamepad2} label="Run the demo" showLabel className="primary large" onClick={demo} />
        </header>
        <section>
          <h2>Connect a game</h2>
          <ConnectHelp />
        </section>
        <section aria-label="Recent recordings">
          <h2>Recent recordings</h2>
          {recent.length === 0 && (
            <p>
              Every run is recorded, and shows here. You can also drop a recording, a camera log, a CSV, a TUM
              trajectory, a glTF or a folder of playtests on this window.
            </p>
          )}
          {withEarlierRuns(recent)
            .filter(([{ kept }], i) => kept || i < RECENT_SHOWN)
            .map((group) => (
              <Runs key={group[0].id} runs={group} all={recent} />
            ))}
          <div className="disk">
            <progress value={disk.usedBytes / disk.budgetBytes} aria-label="Disk budget used" />
            <span className="grow dim">
              {bytes(disk.usedBytes)} of {bytes(disk.budgetBytes)} used
              {disk.keptBytes > 0 && `, and ${bytes(disk.keptBytes)} kept`}
            </span>
            <Button onClick={askDiskBudget}>Disk budget…</Button>
          </div>
        </section>
      </div>
    </div>
  );
}
