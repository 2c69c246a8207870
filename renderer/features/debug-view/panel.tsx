import './view.css';
import { type ReactNode, useCallback, useEffect } from 'react';
import { fromFeatures } from '../../kit/features';
import { viewOf } from '../../kit/scene/debug-view';
import type { Compose } from '../../kit/scene/use-picture';
import { usePicture } from '../../kit/scene/use-picture';
import { useSession } from '../../kit/session/hooks';
import { listenToFlightKeys } from './flight';
import { Hud } from './hud';
import { composeView } from './paint';
import { listenToPointer } from './pointer';

export function DebugViewPanel(): ReactNode {
  const session = useSession();
  const view = viewOf(session);
  const compose = useCallback<Compose>(
    (width, height) => {
      view.resize(width, height);
      return composeView(session, view);
    },
    [session, view],
  );
  const canvas = usePicture(session, compose, view);
  useEffect(() => {
    const listening = new AbortController();
    if (canvas.current) {
      listenToPointer(canvas.current, session, view, listening.signal);
      listenToFlightKeys(canvas.current, view, listening.signal);
    }
    return () => listening.abort();
  }, [canvas, session, view]);
  return (
    <div className="fill debug-view">
      <canvas
        ref={canvas}
        className="cover"
        data-testid="debug-canvas"
        tabIndex={0}
        aria-label="The scene, from the debug camera"
      />
      {[...fromFeatures('Inset').entries()].map(([place, Inset]) => (
        <Inset key={place} />
      ))}
      <Hud view={view} />
    </div>
  );
}
