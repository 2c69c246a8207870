import { type ReactNode, useCallback, useSyncExternalStore } from 'react';
import type { Session } from '../../kit/session/session';
import { stillsOf } from '../../kit/session/stills';
import { seconds } from '../../kit/ui/format';
import { type Changes, type Draw, useCanvas } from '../../kit/ui/use-canvas';

const NEVER: Changes = { subscribe: () => () => {} };

/** The game's still nearest to a time, once that has loaded. It takes its room at once, so that nothing moves when the still comes. */
export function Thumbnail({ session, time }: { session: Session; time: number | undefined }): ReactNode {
  const answer = useSyncExternalStore(
    useCallback((listener: () => void) => session.subscribe(listener), [session]),
    () => (time === undefined ? undefined : stillsOf(session).near(time)),
  );
  const still = typeof answer === 'object' ? answer : undefined;
  const draw = useCallback<Draw>(
    (context, width, height) => {
      if (!still) return;
      const { image } = still;
      const scale = Math.min(width / image.width, height / image.height);
      const [wide, high] = [scale * image.width, scale * image.height];
      context.imageSmoothingQuality = 'high';
      context.drawImage(image, (width - wide) / 2, (height - high) / 2, wide, high);
    },
    [still],
  );
  const label = still ? `What the player saw at ${seconds(still.time, session.timeline.startTime)}` : 'No picture';
  return <canvas ref={useCanvas(NEVER, draw)} className="thumbnail" role="img" aria-label={label} title={label} />;
}
