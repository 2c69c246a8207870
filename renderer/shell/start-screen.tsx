import { FolderOpen, Gamepad2, Pin, PinOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RecentFile } from '../../core/viewer-protocol';
import { askDiskBudget } from '../features/files/dialogs';
import { ConnectHelp } from '../features/help/connect-help';
import { request, useHub } from '../kit/hub/connection';
import { chooseFile, openById } from '../kit/hub/files';
import { showPanel } from '../kit/panels';
import { showRun } from '../kit/session/sessions';
import { Button, IconButton } from '../kit/ui/controls';
import { bytes } from '../kit/ui/format';
import { complain } from '../kit/ui/toasts';

const RECENT_SHOWN = 9;

function Recent({ file: { id, name, path, bytes: size, modified, automatic, kept } }: { file: RecentFile }): ReactNode {
  const keep = (): unknown => request('keep', { file: id, kept: !kept }).catch(complain);
  return (
    <div className="recent-file">
      <button type="button" className="row recent" title={path} onClick={() => openById(id).catch(complain)}>
        <span className="grow clip">{name.replace(/-\d{8}-\d{6}-[0-9a-f]{6}\.mcap$/, '')}</span>
        {kept && <span className="badge">kept</span>}
        <span className="dim">
          {new Date(modified).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
        </span>
        <span className="dim size">{bytes(size)}</span>
      </button>
      {automatic && (
        <IconButton
          icon={kept ? PinOff : Pin}
          label={kept ? 'Let the disk budget remove it' : 'Keep it'}
          onClick={keep}
        />
      )}
    </div>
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
            onClick={() => chooseFile('run').then(openById).catch(complain)}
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
              trajectory or a glTF on this window.
            </p>
          )}
          {recent
            .filter(({ kept }, i) => kept || i < RECENT_SHOWN)
            .map((file) => (
              <Recent key={file.id} file={file} />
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
