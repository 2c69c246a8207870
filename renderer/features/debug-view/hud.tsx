import {
  Axis3d,
  Copy,
  Crosshair,
  Focus,
  Footprints,
  ImageDown,
  Maximize,
  Orbit,
  PanelLeft,
  PanelTop,
  PictureInPicture2,
  Plane,
  Ruler,
} from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { ActionButton } from '../../kit/actions/action-button';
import type { DebugView } from '../../kit/scene/debug-view';
import { useLevel } from '../../kit/scene/level/level-link';
import { momentOf } from '../../kit/scene/moment';
import { isValid } from '../../kit/scene/poses';
import { placeText } from '../../kit/scene/units';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Empty } from '../../kit/ui/controls';
import { useRerender } from '../../kit/ui/use-rerender';
import { debugViewActions } from './actions';
import { ToolCard } from './tool-card';

const BUTTONS = [
  { orbit: Orbit, fly: Plane, follow: Footprints },
  { frame: Focus, all: Maximize, top: PanelTop, side: PanelLeft, above: Axis3d },
  { probe: Crosshair, measure: Ruler, inset: PictureInPicture2, picture: ImageDown },
];
const TEXT_MS = 100;

const WEBGL_TROUBLE = {
  fine: undefined,
  lost: 'The graphics context was lost. The level will be drawn again when it is back.',
  missing: 'WebGL is not available here, so the level is not drawn.',
};

function useViewUpdates(view: DebugView): void {
  const render = useRerender();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = view.subscribe(() => {
      timer ??= setTimeout(() => {
        timer = undefined;
        render();
      }, TEXT_MS);
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [view, render]);
}

function invalidPoses({ frame }: Session): string | undefined {
  const names = frame?.cameras?.filter((camera) => !isValid(camera)).map(({ name }) => name);
  return names?.length ? `Invalid pose in this frame: ${names.join(', ')}` : undefined;
}

/** All that lies over the picture as text and buttons. */
export function Hud({ view }: { view: DebugView }): ReactNode {
  const session = useLiveSession();
  useViewUpdates(view);
  const { timeline } = session;
  // The picture may be resting, and the figures here must not be older than the cursor.
  view.settle(momentOf(session), session.spotlight);
  const actions = debugViewActions(session);
  const troubles = [WEBGL_TROUBLE[useLevel(({ webGl }) => webGl)], invalidPoses(session)].filter(
    (text) => text !== undefined,
  );
  const isEmpty =
    session.caughtUp &&
    timeline.history.names('camera').length === 0 &&
    timeline.meshesAt(session.playhead.index).length === 0;
  return (
    <div className="cover hud" data-tool={view.tool.kind}>
      <div className="hud-buttons" role="toolbar" aria-label="Debug camera">
        {BUTTONS.map((group) => (
          <div key={Object.keys(group)[0]} className="hud-plate">
            {Object.entries(group).map(([id, icon]) => (
              <ActionButton key={id} from={actions} id={`view-${id}`} icon={icon} />
            ))}
          </div>
        ))}
      </div>
      {troubles.map((text) => (
        <p key={text} className="hud-plate hud-card error" role="status">
          {text}
        </p>
      ))}
      <ToolCard session={session} view={view} />
      {isEmpty && (
        <Empty call={session.isAttached ? undefined : "scope.camera('main').pose(position, quaternion)"}>
          No camera has been recorded yet.
        </Empty>
      )}
      <div className="hud-plate hud-position dim">
        <span
          className="clip"
          data-testid="debug-position"
          title="Where the debug camera is, in the game’s own numbers"
        >
          {placeText(view.debugCamera.position, timeline.model.space)}
        </span>
        <ActionButton from={actions} id="view-copy" icon={Copy} />
      </div>
    </div>
  );
}
