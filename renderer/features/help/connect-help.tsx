import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { DEFAULT_PORT } from '../../../protocol/versions';
import { useHub } from '../../kit/hub/connection';
import { IconButton } from '../../kit/ui/controls';
import { complain, tell } from '../../kit/ui/toasts';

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
