import type { CameraSample, Frame, Quat, StageSample, Vec3 } from '../../protocol/frame';
import { DEGREES_PER_RADIAN, turnBetween } from '../math/quaternion';
import { distance } from '../math/vector';

export interface StageChange {
  name: string;
  /** In the game's space and units. */
  from: Vec3;
  to: Vec3;
  moved: number;
  turnedDegrees: number;
  fovDegrees: number;
}

/**
 * What each stage of a camera changed in one frame, in the order in which they ran. The first stage is measured
 * from the camera's pose in the frame before, and each other from the stage before it.
 */
export function stageChanges(frame: Frame, camera: CameraSample, before: CameraSample | undefined): StageChange[] {
  const changes: StageChange[] = [];
  let position = before?.position;
  let rotation: Quat | undefined = before?.rotation;
  let fov = before?.fov;
  const stages: StageSample[] = frame.stages ?? [];
  for (const stage of stages) {
    if (stage.camera !== camera.name) continue;
    const from = position ?? stage.position;
    changes.push({
      name: stage.name,
      from,
      to: stage.position,
      moved: distance(from, stage.position),
      turnedDegrees: rotation && stage.rotation ? turnBetween(rotation, stage.rotation) * DEGREES_PER_RADIAN : 0,
      fovDegrees: fov !== undefined && stage.fov !== undefined ? stage.fov - fov : 0,
    });
    position = stage.position;
    rotation = stage.rotation ?? rotation;
    fov = stage.fov ?? fov;
  }
  return changes;
}
