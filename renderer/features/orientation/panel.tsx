import { LocateFixed } from 'lucide-react';
import { type PointerEvent, type ReactNode, useCallback, useState } from 'react';
import { describeAngles } from '../../../core/angles';
import { add, allFinite } from '../../../core/math/vector';
import { DebugCamera } from '../../kit/scene/debug-camera';
import { Painter } from '../../kit/scene/draw/painter';
import { Projection } from '../../kit/scene/draw/projection';
import { type Moment, momentOf } from '../../kit/scene/moment';
import { rotationOf } from '../../kit/scene/poses';
import type { Compose } from '../../kit/scene/use-picture';
import { usePicture } from '../../kit/scene/use-picture';
import { useLiveSession } from '../../kit/session/hooks';
import { Empty, IconButton, Swatch } from '../../kit/ui/controls';
import { fixed } from '../../kit/ui/format';
import { drawSphere, facings } from './sphere';

const RADIANS_PER_PIXEL = 0.01;
/** The sphere turns to where the camera has faced over this long. */
const STEADY_SECONDS = 1;
/** Seen a little from one side, the radius to the point has a length. */
const ASIDE_RADIANS = 0.35;

/** Turns the side that the camera faces towards the viewer. */
function faceViewer(debugCamera: DebugCamera, moment: Moment): void {
  const recent = facings(moment, moment.timeline.indexAt(moment.time - STEADY_SECONDS)).filter(allFinite);
  const [x, y, z] = recent.reduce(add, [0, 0, 0]);
  debugCamera.yaw = Math.atan2(x, z) + ASIDE_RADIANS;
  debugCamera.pitch = -0.6 * Math.atan2(y, Math.hypot(x, z)) - ASIDE_RADIANS / 2;
}

export function OrientationPanel(): ReactNode {
  const session = useLiveSession();
  const [debugCamera] = useState(() => Object.assign(new DebugCamera(), { orthographic: true }));
  const [follows, setFollows] = useState(true);
  const compose = useCallback<Compose>(
    (width, height) => {
      const moment = momentOf(session);
      if (follows) faceViewer(debugCamera, moment);
      debugCamera.fit(1.08, width / height);
      const view = new Projection(debugCamera.eye, width, height);
      return {
        draw(context) {
          const pen = new Painter(view, context);
          drawSphere(pen, moment);
          pen.finish();
        },
      };
    },
    [session, debugCamera, follows],
  );
  const canvas = usePicture(session, compose);
  const turn = ({ buttons, movementX, movementY }: PointerEvent): void => {
    if (buttons === 0) return;
    debugCamera.orbit(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
    setFollows(false);
    session.changed();
  };
  const { camera, timeline } = session;
  const rotation = camera && rotationOf(camera, timeline.model.space);
  const angles = Object.entries(rotation ? timeline.model.space.gameAngles(rotation) : {}).map(
    ([name, degrees]) => `${name} ${fixed(degrees, 1)}°`,
  );
  const lacksRotation = !rotation && !camera?.rotation;
  return (
    <>
      <div className="toolbar">
        {camera && <Swatch color={session.color('camera', camera.name)} />}
        <span className="clip">{camera?.name}</span>
        <span className="grow clip dim" title={describeAngles(timeline.model.space.space)}>
          {lacksRotation ? '' : angles.join(', ') || 'invalid rotation'}
        </span>
        <IconButton
          icon={LocateFixed}
          label="Keep the camera’s side in front"
          pressed={follows}
          onClick={() => setFollows(!follows)}
        />
      </div>
      {lacksRotation && (
        <Empty call="camera.pose(position, quaternion)">This frame has no camera with a rotation.</Empty>
      )}
      <div className="fill" hidden={lacksRotation}>
        <canvas
          ref={canvas}
          className="cover"
          data-testid="orientation-canvas"
          onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
          onPointerMove={turn}
        />
      </div>
    </>
  );
}
