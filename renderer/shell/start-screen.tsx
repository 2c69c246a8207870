import { Copy, FolderOpen, Gamepad2, Pin, PinOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RecentFile } from '../../core/viewer-protocol';
import { DEFAULT_PORT } from '../../protocol/versions';
import { askDiskBudget } from '../features/files/dialogs';
import { request, useHub } from '../kit/hub/connection';
import { chooseFile, openById } from '../kit/hub/files';
import { showRun } from '../kit/session/sessions';
import { Button, IconButton } from '../kit/ui/controls';
import { bytes } from '../kit/ui/format';
import { complain, tell } from '../kit/ui/toasts';
import { startDemo } from './layout';

const RECENT_SHOWN = 9;

function urlOption(agentUrl: string): string {
  return agentUrl === `ws://127.0.0.1:${DEFAULT_PORT}/agent` ? '' : `, url: '${agentUrl}'`;
}

const threeSnippet = (url: string): string => `import { attach } from 'camscope/agent/three';

attach({ renderer, scene, camera${url} });`;

const loopSnippet = (url: string): string => `import { connect } from 'camscope/agent';

const scope = connect({ name: 'my-game'${url} });
const view = scope.camera('main');

// In your loop, in place of update(dt):
scope.frame(dt, (dt) => {
  update(dt);
  view.pose(camera.position, camera.quaternion);
  view.lens(camera.fov, camera.aspect, camera.near, camera.far);
});`;

function Snippet({ title, code }: { title: string; code: string }): ReactNode {
  const copy = (): unknown => navigator.clipboard.writeText(code).then(() => tell('Copied.'), complain);
  return (
    <figure className="snippet" aria-label={title}>
      <figcaption className="dim">{title}</figcaption>
      <pre>{code}</pre>
      <IconButton icon={Copy} label="Copy the code" onClick={copy} />
    </figure>
  );
}

export function ConnectHelp(): ReactNode {
  const agentUrl = useHub(({ state }) => state?.agentUrl) ?? '';
  return (
    <>
      <p className="listening">
        Listening for games at <code>{agentUrl}</code>
      </p>
      <Snippet title="A three.js game" code={threeSnippet(urlOption(agentUrl))} />
      <Snippet title="Any other game" code={loopSnippet(urlOption(agentUrl))} />
    </>
  );
}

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
    startDemo();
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
