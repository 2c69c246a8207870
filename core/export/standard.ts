import type { CameraSample, Frame, Quat, TargetSample, TransformSample } from '../../protocol/frame';
import { conjugate, multiply, rotate } from '../math/quaternion';
import type { SpaceConverter } from '../space';

/** Parts of a frame in the standard space, for the formats that have axes and units of their own. */

export const UNTURNED: Quat = [0, 0, 0, 1];

function standardCamera(camera: CameraSample, space: SpaceConverter): CameraSample {
  const toCameraAxes = conjugate(space.cameraRotation(UNTURNED));
  const { rotation, desiredPosition, desiredRotation, lookAt, shakePosition, shakeRotation } = camera;
  const meters = (length: number | undefined): number | undefined => length && space.meters(length);
  return {
    ...camera,
    position: space.point(camera.position),
    rotation: rotation && space.cameraRotation(rotation),
    orthoHeight: meters(camera.orthoHeight),
    near: meters(camera.near),
    far: meters(camera.far),
    desiredPosition: desiredPosition && space.point(desiredPosition),
    desiredRotation: desiredRotation && space.cameraRotation(desiredRotation),
    lookAt: lookAt && space.point(lookAt),
    shakePosition: shakePosition && rotate(toCameraAxes, space.point(shakePosition)),
    shakeRotation: shakeRotation && multiply(toCameraAxes, space.cameraRotation(shakeRotation)),
  };
}

function standardTarget({ name, position, radius }: TargetSample, space: SpaceConverter): TargetSample {
  return { name, position: space.point(position), radius: radius && space.meters(radius) };
}

export function standardTransform(transform: TransformSample, space: SpaceConverter): Required<TransformSample> {
  const { name, position, rotation = UNTURNED, scale = [1, 1, 1] } = transform;
  return { name, position: space.point(position), rotation: space.rotation(rotation), scale: space.extents(scale) };
}

/** A frame's cameras and targets, with only the first of each name. */
export function standardViews(
  frame: Frame,
  space: SpaceConverter,
): Frame & Required<Pick<Frame, 'cameras' | 'targets'>> {
  return {
    ...frame,
    cameras: distinct(frame.cameras).map((camera) => standardCamera(camera, space)),
    targets: distinct(frame.targets).map((target) => standardTarget(target, space)),
  };
}

function distinct<Row extends { name: string }>(rows: Row[] = []): Row[] {
  const seen = new Set<string>();
  return rows.filter(({ name }) => !seen.has(name) && seen.add(name));
}
