import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { DEFAULT_PORT } from '../../../protocol/versions';
import { useHub } from '../../kit/hub/connection';
import { IconButton } from '../../kit/ui/controls';
import { complain, tell } from '../../kit/ui/toasts';

function urlOption(agentUrl: string): string {
  return agentUrl === `ws://127.0.0.1:${DEFAULT_PORT}/agent` ? '' : `, url: '${agentUrl}'`;
}

const tagSnippet = (agentUrl: string): string =>
  `<script src="${agentUrl.replace(/^ws/, 'http').replace('/agent', '/auto.js')}"></script>`;

const viteSnippet = (url: string): string => `import camscope from 'camscope/vite';

export default { plugins: [camscope(${url && `{${url.slice(1)} }`})] };`;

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
      <Snippet
        title="three.js, Babylon.js, PlayCanvas or Phaser: put this before the game's scripts"
        code={tagSnippet(agentUrl)}
      />
      <Snippet title="Or, in vite.config.js" code={viteSnippet(urlOption(agentUrl))} />
      <Snippet title="Any other game" code={loopSnippet(urlOption(agentUrl))} />
    </>
  );
}
