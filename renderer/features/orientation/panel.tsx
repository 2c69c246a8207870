import { LocateFixed } from 'lucide-react';
import { type PointerEvent, type ReactNode, useCallback, useState } from 'react';
import { add, allFinite } from '../../../core/math/vector';
import { anglesOf } from '../../../core/timeline/motion';
import { Rig } from '../../kit/scene/debug-camera';
import { Painter } from '../../kit/scene/draw/painter';
import { Projection } from '../../kit/scene/draw/projection';
import { type Moment, momentOf } from '../../kit/scene/moment';
import { rotationOf } from '../../kit/scene/poses';
import { usePicture } from '../../kit/scene/use-picture';
import { useLiveSession } from '../../kit/session/hooks';
import { Empty, IconButton, Swatch } from '../../kit/ui/controls';
import { fixed } from '../../kit/ui/format';
import type { Draw } from '../../kit/ui/use-canvas';
import { drawSphere, facings } from './sphere';

const RADIANS_PER_PIXEL = 0.01;
/** The sphere turns to where the camera has faced over this long. */
const STEADY_SECONDS = 1;
/** Seen a little from one side, the radius to the point has a length. */
const ASIDE_RADIANS = 0.35;

/** Turns the side that the camera faces towards the viewer. */
function faceViewer(rig: Rig, moment: Moment): void {
  const recent = facings(moment, moment.timeline.indexAt(moment.time - STEADY_SECONDS)).filter(allFinite);
  const [x, y, z] = recent.reduce(add, [0, 0, 0]);
  rig.yaw = Math.atan2(x, z) + ASIDE_RADIANS;
  rig.pitch = -0.6 * Math.atan2(y, Math.hypot(x, z)) - ASIDE_RADIANS / 2;
}

export function OrientationPanel(): ReactNode {
  const session = useLiveSession();
  const [rig] = useState(() => Object.assign(new Rig(), { orthographic: true }));
  const [follows, setFollows] = useState(true);
  const draw = useCallback<Draw>(
    (context, width, height) => {
      const moment = momentOf(session);
      if (follows) faceViewer(rig, moment);
      rig.fit(1.08, width / height);
      const pen = new Painter(new Projection(rig.eye, width, height), context);
      drawSphere(pen, moment);
      pen.finish();
    },
    [session, rig, follows],
  );
  const canvas = usePicture(session, draw);
  const turn = ({ buttons, movementX, movementY }: PointerEvent): void => {
    if (buttons === 0) return;
    rig.orbit(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
    setFollows(false);
    session.changed();
  };
  const { camera, timeline } = session;
  const rotation = camera && rotationOf(camera, timeline.model.space);
  const angles = Object.entries(rotation ? anglesOf(rotation) : {}).map(
    ([name, degrees]) => `${name} ${fixed(degrees, 1)}°`,
  );
  const lacksRotation = !rotation && !camera?.rotation;
  return (
    <>
      <div className="toolbar">
        {camera && <Swatch color={session.color('camera', camera.name)} />}
        <span className="clip">{camera?.name}</span>
        <span className="grow clip dim">{lacksRotation ? '' : angles.join(', ') || 'invalid rotation'}</span>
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
