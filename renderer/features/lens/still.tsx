import { type ReactNode, useCallback, useState } from 'react';
import { aspectStyle } from '../../kit/scene/composition';
import type { Session } from '../../kit/session/session';
import { type Still, stillsOf } from '../../kit/session/stills';
import { token } from '../../kit/ui/colors';
import { seconds } from '../../kit/ui/format';
import { type Draw, useCanvas } from '../../kit/ui/use-canvas';

/** The cursor's time is rounded to this, so that playing asks for a still no more often than there is one. */
const STEP_SECONDS = 0.125;

/** The game's real picture, nearest to the cursor. The last one stays while the next is on its way. */
export function StillFigure({ session, aspect }: { session: Session; aspect: number }): ReactNode {
  const [shown] = useState<{ still?: Still }>({});
  const present = useCallback((): Still | undefined => {
    const still = stillsOf(session).near(Math.round(session.playhead.time / STEP_SECONDS) * STEP_SECONDS);
    if (still !== 'waiting') shown.still = still;
    return shown.still;
  }, [session, shown]);
  const draw = useCallback<Draw>(
    (context, width, height) => {
      const still = present();
      Object.assign(context, { imageSmoothingQuality: 'high', textAlign: 'center', fillStyle: token('text-dim') });
      if (still) context.drawImage(still.image, 0, 0, width, height);
      else context.fillText('No still near this frame', width / 2, height / 2);
    },
    [present],
  );
  const still = present();
  return (
    <figure className="lens still" style={aspectStyle(still ? still.image.width / still.image.height : aspect)}>
      <canvas ref={useCanvas(session, draw)} role="img" aria-label="What the player saw" />
      <figcaption>
        <span className="clip">The game's picture</span>
        <span className="clip dim">{still && seconds(still.time, session.timeline.startTime)}</span>
      </figcaption>
    </figure>
  );
}
