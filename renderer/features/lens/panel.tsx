import { hasStills } from '../../kit/session/stills';
import { StillFigure } from './still';
import './lens.css';
import { type ReactNode, useCallback } from 'react';
import type { CameraSample } from '../../../protocol/frame';
import { aspectStyle } from '../../kit/scene/composition';
import { momentOf } from '../../kit/scene/moment';
import { ASSUMED_FOV_DEGREES, aspectOf, fovOf, positive } from '../../kit/scene/poses';
import { showsInset } from '../../kit/scene/settings';
import { lengthText } from '../../kit/scene/units';
import type { Compose } from '../../kit/scene/use-picture';
import { usePicture } from '../../kit/scene/use-picture';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Empty, Swatch } from '../../kit/ui/controls';
import { fixed } from '../../kit/ui/format';
import { composeLens, lensCameras } from './paint';
import { mixOf } from './transition';
import { TransitionFigure } from './transition-figure';

function lensText({ timeline }: Session, camera: CameraSample): string {
  const { space } = timeline.model;
  const [height, fov] = [positive(camera.orthoHeight), fovOf(camera)];
  if (height) return `orthographic, ${lengthText(space.meters(height), space)}`;
  return fov ? `${fixed(fov, 1)}°` : `${ASSUMED_FOV_DEGREES}° assumed`;
}

/** The `place` of the second take's lens. */
const SECOND = -1;

/** `place` is among the lenses of the frame. The picture reads the frame itself, more often than the caption does. */
function Lens({ session, camera, place }: { session: Session; camera: CameraSample; place: number }): ReactNode {
  const compose = useCallback<Compose>(
    (width, height) => {
      const first = momentOf(session);
      const moment = place === SECOND ? first.second : first;
      const shown = moment && lensCameras(moment)[Math.max(0, place)];
      return shown && composeLens(width, height, moment, shown);
    },
    [session, place],
  );
  return (
    <figure className={place === SECOND ? 'lens second' : 'lens'} style={aspectStyle(aspectOf(camera))}>
      <canvas
        ref={usePicture(session, compose)}
        data-testid={place === SECOND ? 'second-lens-canvas' : 'lens-canvas'}
      />
      <figcaption>
        <Swatch color={place === SECOND ? 'var(--second)' : session.color('camera', camera.name)} />
        <span className="clip">{place === SECOND ? session.second?.label : camera.name}</span>
        <span className="clip dim">{lensText(session, camera)}</span>
      </figcaption>
    </figure>
  );
}

export function LensPanel(): ReactNode {
  const session = useLiveSession();
  const cameras = lensCameras(session);
  const moment = momentOf(session);
  const [second, mix] = [moment.second?.camera, mixOf(moment)];
  if (cameras.length === 0)
    return (
      <Empty call="camera.pose(position, quaternion); camera.lens(60, 16 / 9, 0.1, 500)">
        This frame has no camera to look through.
      </Empty>
    );
  return (
    <div className="fill lenses">
      {mix && (
        <div className="lens-cell">
          <TransitionFigure session={session} mix={mix} />
        </div>
      )}
      {[...cameras.keys()].map((place) => (
        <div key={place} className="lens-cell">
          <Lens session={session} camera={cameras[place]} place={place} />
        </div>
      ))}
      {hasStills(session) && (
        <div className="lens-cell">
          <StillFigure session={session} aspect={aspectOf(cameras[0])} />
        </div>
      )}
      {second && (
        <div className="lens-cell">
          <Lens session={session} camera={second} place={SECOND} />
        </div>
      )}
    </div>
  );
}

/** Small lenses in a corner of the debug view. */
export function LensInset(): ReactNode {
  const session = useLiveSession();
  const all = lensCameras(session);
  const moment = momentOf(session);
  const second = moment.second?.camera;
  const mix = second ? undefined : mixOf(moment);
  const mixed = [mix?.transition.from, mix?.transition.to];
  const cameras = all.filter(({ name, rotation, lookAt }) => (rotation ?? lookAt) && !mixed.includes(name));
  if (!showsInset.use()) return null;
  return (
    <div className="lens-inset">
      {mix && <TransitionFigure session={session} mix={mix} />}
      {cameras.slice(0, second ? 1 : 3).map((camera) => (
        <Lens key={all.indexOf(camera)} session={session} camera={camera} place={all.indexOf(camera)} />
      ))}
      {second && <Lens session={session} camera={second} place={SECOND} />}
      {!second && cameras.length === (mix ? 0 : 1) && hasStills(session) && (
        <StillFigure session={session} aspect={mix?.aspect ?? aspectOf(cameras[0])} />
      )}
    </div>
  );
}
