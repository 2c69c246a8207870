import { type ReactNode, useCallback, useMemo } from 'react';
import { changesOf } from '../../kit/charts/changes';
import { drawCursor } from '../../kit/charts/cursor';
import { xOf } from '../../kit/charts/scale';
import { useTimeGestures } from '../../kit/charts/time-gestures';
import { aspectOf } from '../../kit/scene/poses';
import type { Session } from '../../kit/session/session';
import { stillsOf } from '../../kit/session/stills';
import { type Draw, useCanvas } from '../../kit/ui/use-canvas';
import { GESTURES, RIGHT_MARGIN } from './draw';

const HEIGHT = 38;
/** No game sends stills more often. */
const LEAST_SLOT_SECONDS = 0.25;

const inputsOf = (session: Session): unknown[] => {
  const { view } = session.playhead;
  return [view.start, view.end, session.timeline.endTime, stillsOf(session).version];
};

/** Slots are a power of two of seconds long, so that a strip that scrolls asks only for what is new. */
function drawStrip(context: CanvasRenderingContext2D, session: Session, width: number): void {
  const { timeline, playhead, camera } = session;
  const { view } = playhead;
  const area = { left: 0, top: 1, width: width - RIGHT_MARGIN, height: HEIGHT - 2 };
  const stillSeconds = ((camera ? aspectOf(camera) : 1) * area.height * (view.end - view.start)) / area.width;
  const slot = Math.max(LEAST_SLOT_SECONDS, 2 ** Math.round(Math.log2(stillSeconds)));
  const end = Math.min(view.end, timeline.endTime);
  context.beginPath();
  context.rect(0, 0, area.width, HEIGHT);
  context.clip();
  for (let i = Math.floor(Math.max(view.start, timeline.startTime) / slot); i * slot <= end; i++) {
    const still = stillsOf(session).near((i + 0.5) * slot);
    if (typeof still !== 'object') continue;
    const { image } = still;
    const left = xOf(i * slot, view, area);
    const shown = Math.min(xOf((i + 1) * slot, view, area) - left - 1, (area.height * image.width) / image.height);
    const part = (shown * image.height) / area.height;
    context.drawImage(image, (image.width - part) / 2, 0, part, image.height, left, area.top, shown, area.height);
  }
}

/** What the player saw, along the timeline. */
export function Strip({ session }: { session: Session }): ReactNode {
  const canvas = useCanvas(
    useMemo(() => changesOf(session, inputsOf), [session]),
    useCallback<Draw>((context, width) => drawStrip(context, session, width), [session]),
  );
  const cursor = useCanvas(
    session,
    useCallback<Draw>(
      (context, width, height) =>
        drawCursor(context, session, { left: 0, top: 0, width: width - RIGHT_MARGIN, height }),
      [session],
    ),
  );
  useTimeGestures(session, canvas, GESTURES);
  return (
    <div className="lanes strip" style={{ height: HEIGHT }}>
      <div className="lane-titles dim">Picture</div>
      <div className="fill">
        <canvas ref={canvas} className="cover" role="img" aria-label="What the player saw, over time" />
        <canvas ref={cursor} className="cover lanes-cursor" />
      </div>
    </div>
  );
}
