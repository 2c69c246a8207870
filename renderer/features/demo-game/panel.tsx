import type { ReactNode } from 'react';
import { hubAddress } from '../../kit/hub/address';
import { useHub } from '../../kit/hub/connection';

/** The demo is a game like any other, and reaches the viewer only through its agent. */
export function DemoPanel(): ReactNode {
  const query = useHub(({ state }) => state && new URL(state.agentUrl).search);
  // As another site it gets another process, so that drawing the panels does not cost it frames.
  const host = hubAddress.replace(/^127\.0\.0\.1:/, 'localhost:');
  return (
    <iframe
      className="cover"
      style={{ border: 0 }}
      title="Demo game"
      sandbox="allow-scripts allow-same-origin allow-downloads"
      src={`http://${host}/demo/${query ?? ''}`}
    />
  );
}
