import './view.css';
import { type ReactNode, useCallback, useEffect } from 'react';
import { viewOf } from '../../kit/scene/debug-view';
import { usePicture } from '../../kit/scene/use-picture';
import { useSession } from '../../kit/session/hooks';
import type { Draw } from '../../kit/ui/use-canvas';
import { LensInset } from '../lens/panel';
import { listenToFlightKeys } from './flight';
import { Hud } from './hud';
import { paintView } from './paint';
import { listenToPointer } from './pointer';

export function DebugViewPanel(): ReactNode {
  const session = useSession();
  const view = viewOf(session);
  const draw = useCallback<Draw>(
    (context, width, height) => {
      view.resize(width, height);
      paintView(context, session, view);
    },
    [session, view],
  );
  const canvas = usePicture(session, draw, view);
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
      <LensInset />
      <Hud view={view} />
    </div>
  );
}
