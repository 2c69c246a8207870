import { RecordKind } from '../protocol/records';
import type { CameraHandle } from './api';
import {
  type ActiveCamera,
  AIMING,
  At,
  BLEND,
  CameraRecord,
  DESIRED_POSITION,
  DESIRED_ROTATION,
  FOV,
  LENS_SHIFT,
  LOOK_AT,
  NAME_AND_POSITION,
  ORTHO_HEIGHT,
  ROTATION,
  SHAKE_POSITION,
  SHAKE_ROTATION,
  VIEWPORT,
} from './camera-record';
import type { Recorder } from './recorder';

export type { ActiveCamera };

/** Its functions need no `this`, so a game may pass them about. */
export function createCamera(recorder: Recorder, active: ActiveCamera, name: string, target?: string): CameraHandle {
  const record = new CameraRecord(recorder, active, name, target);
  return {
    ...createRows(recorder, name),
    pose: (position, rotation) => record.keepPose(At.position, NAME_AND_POSITION, position, ROTATION, rotation),
    desired: (position, rotation) =>
      record.keepPose(At.desiredPosition, DESIRED_POSITION, position, DESIRED_ROTATION, rotation),
    shake: (offset, rotation) => record.keepPose(At.shakePosition, SHAKE_POSITION, offset, SHAKE_ROTATION, rotation),
    lookAt: (point) => record.keepPose(At.lookAt, LOOK_AT, point),
    lens: (fovYDegrees, aspect, near, far) => record.setLens(FOV, fovYDegrees, aspect, near, far),
    orthographic: (height, aspect, near, far) => record.setLens(ORTHO_HEIGHT, height, aspect, near, far),
    viewport: (x, y, width, height) => record.keepNumbers(At.viewport, VIEWPORT, 4, x, y, width, height),
    lensShift: (x, y) => record.keepNumbers(At.lensShift, LENS_SHIFT, 2, x, y),
    blend(from, to, weight) {
      record.blendFrom = from;
      record.blendTo = to;
      record.keepNumbers(At.blendWeight, BLEND, 1, weight);
    },
    follow(newTarget) {
      record.target = newTarget ?? undefined;
    },
    activate() {
      active.name = name;
    },
    cut() {
      record.cutting = true;
    },
    aiming(on) {
      if (on === undefined) record.frameMask |= AIMING;
      else record.steering = on;
    },
  };
}

/** The calls that write a row of their own, at once. */
function createRows(recorder: Recorder, name: string): Pick<CameraHandle, 'stage' | 'guide'> {
  const { writer } = recorder;
  return {
    stage(stage, position, rotation, fovYDegrees) {
      if (!recorder.admit(RecordKind.stage, name)) return;
      try {
        const cameraId = writer.text(name);
        const stageId = writer.text(stage);
        writer.begin();
        writer.id(cameraId);
        writer.id(stageId);
        writer.point(position);
        if (rotation) writer.rotation(rotation);
        if (fovYDegrees !== undefined) writer.single(fovYDegrees);
        writer.commit(RecordKind.stage, 0b111 | (rotation ? 0b1000 : 0) | (fovYDegrees === undefined ? 0 : 0b10000));
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    guide(guide, x, y, width, height) {
      if (!recorder.admit(RecordKind.guide, name)) return;
      try {
        const cameraId = writer.text(name);
        const guideId = writer.text(guide);
        writer.begin();
        writer.id(cameraId);
        writer.id(guideId);
        writer.single(x);
        writer.single(y);
        writer.single(width);
        writer.single(height);
        writer.commit(RecordKind.guide, 0b111);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
  };
}
