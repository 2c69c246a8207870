import { type Camera, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { FAR_METERS, NEAR_METERS } from '../camera/rig';
import type { shakeOf } from '../camera/shake';
import { aspectOf, type View } from '../camera/viewports';
import type { Rotation } from '../math/angles';

const quaternionOf = ({ x, y, z, w }: Rotation): Quaternion => new Quaternion(x, y, z, w);

const perspective = new PerspectiveCamera(55, 1, NEAR_METERS, FAR_METERS);
const orthographic = new OrthographicCamera(-1, 1, 1, -1, NEAR_METERS, FAR_METERS);

/** One of the renderer's two cameras, set up for a view. */
export function cameraFor({ shot, rect }: View, screenAspect: number): Camera {
  const aspect = aspectOf(rect, screenAspect);
  const half = (shot.orthoHeight ?? 0) / 2;
  const camera = shot.orthoHeight
    ? Object.assign(orthographic, { left: -half * aspect, right: half * aspect, top: half, bottom: -half })
    : Object.assign(perspective, { fov: shot.fov, aspect });
  camera.updateProjectionMatrix();
  camera.position.copy(shot.position);
  camera.quaternion.copy(quaternionOf(shot.rotation));
  return camera;
}

/** A shake is in the camera's own space. */
export function applyShake(camera: Camera, { offset, rotation }: ReturnType<typeof shakeOf>): void {
  camera.position.add(new Vector3().copy(offset).applyQuaternion(camera.quaternion));
  camera.quaternion.multiply(quaternionOf(rotation));
}
