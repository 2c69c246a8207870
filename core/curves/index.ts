/** `camscope/curves`. Everything exported here is public for ever. */

export type { Quat, Vec3 } from '../../protocol/frame';
export {
  type CameraKey,
  type CameraPath,
  type CameraPathData,
  type CameraPathPose,
  createCameraPath,
} from './camera-path';
export { type Curve, createCurve } from './curve';
export { EASINGS, type Easing, ease } from './easing';
export { nlerp, ORIENTATION_KINDS, type OrientationKind, slerp, squad } from './orientation';
export { CURVE_KINDS, type CurveKind, type CurveOptions } from './segments';
