import { type CameraPath, type CameraPathData, createCameraPath } from 'camscope/curves';
import { GOLEM_CENTER } from '../../game/props';

import { forwardOf } from '../../math/angles';
import { gap, plus, vec } from '../../math/vector';
import type { Behaviour } from '../behaviour';
import { desire } from '../stages';

const paths = new WeakMap<CameraPathData, CameraPath>();

/** To change the cutscene, put new data in the settings. */
export function pathOf(data: CameraPathData): CameraPath {
  const path = paths.get(data) ?? createCameraPath(data);
  paths.set(data, path);
  return path;
}

/** Plays a path by time. */
export const cutscene: Behaviour = {
  target: 'golem',
  stages: {
    path(rig, { settings }) {
      const pose = pathOf(settings.cutscene).poseAt(rig.seconds);
      const position = vec(...pose.position);
      const [x, y, z, w] = pose.rotation;
      // Blends work by look-at points, so it needs one even when it is aimed by its keys.
      desire(rig, position, plus(position, forwardOf({ x, y, z, w }), gap(position, GOLEM_CENTER)));
      rig.rotation = { x, y, z, w };
      rig.fov = pose.fov;
    },
  },
};
