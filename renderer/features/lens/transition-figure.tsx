import { type ReactNode, useCallback } from 'react';
import { aspectStyle } from '../../kit/scene/composition';
import { momentOf } from '../../kit/scene/moment';
import { type Compose, usePicture } from '../../kit/scene/use-picture';
import type { Session } from '../../kit/session/session';
import { transitionText } from '../../kit/ui/format';
import { composeLens } from './paint';
import { composeMix, type Mix, mixOf } from './transition';

function Sheet({ session, layer }: { session: Session; layer: 'lower' | 'upper' }): ReactNode {
  const compose = useCallback<Compose>(
    (width, height) => {
      const moment = momentOf(session);
      const mix = mixOf(moment);
      if (mix) return composeMix(width, height, mix, layer);
      // The transition has ended, and the panel has yet to hear of it.
      return layer === 'lower' && moment.camera ? composeLens(width, height, moment, moment.camera) : undefined;
    },
    [session, layer],
  );
  return <canvas ref={usePicture(session, compose)} className={layer} data-testid={`${layer}-transition-canvas`} />;
}

/** Both cameras' pictures, mixed as the game says that it mixed them. */
export function TransitionFigure({ session, mix }: { session: Session; mix: Mix }): ReactNode {
  return (
    <figure className="lens" style={aspectStyle(mix.aspect)}>
      <Sheet session={session} layer="lower" />
      <Sheet session={session} layer="upper" />
      <figcaption>
        <span className="clip">{transitionText(mix.transition)}</span>
      </figcaption>
    </figure>
  );
}
