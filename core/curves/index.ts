/** `camscope/curves`. Everything exported here is public for ever. */

export {
  type CameraKey,
  type CameraPathData,
  CURVE_KINDS,
  type CurveKind,
  EASINGS,
  type Easing,
  ORIENTATION_KINDS,
  type OrientationKind,
} from '../../protocol/camera-path';
export type { Quat, Vec3 } from '../../protocol/frame';
export { type CameraPath, type CameraPathPose, createCameraPath } from './camera-path';
export { type Curve, createCurve } from './curve';
export { ease } from './easing';
export { nlerp, slerp, squad } from './orientation';
export type { CurveOptions } from './segments';
