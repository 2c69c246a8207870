import { type CameraSample, type Frame, POINTER_VALUES, type Quat, targetOf, type Vec3 } from '../../../protocol/frame';
import { conjugate, DEGREES_PER_RADIAN, multiply, norm, rotate, unit } from '../../math/quaternion';
import { isPositive } from '../../math/scalar';
import { distance, isFinitePoint, subtract } from '../../math/vector';
import type { Sight, Sighted } from '../../model/sight';
import type { SpaceConverter } from '../../space';

export interface Subject extends Sighted {
  /** The camera is at its head: a first-person view, in which it is not meant to be seen. */
  embodied: boolean;
}

/** One camera in one frame, in the standard space: metres, Y up, looking along -Z. Every number in it is finite. */
export interface Sample {
  time: number;
  /** Seconds since the sample before. 0 on the first of a shot, whose steps are all zero. */
  dt: number;
  camera: CameraSample;
  /** Let go after a few frames, since it may be large. */
  frame?: Frame;
  position: Vec3;
  rotation?: Quat;
  forward?: Vec3;
  desired?: Vec3;
  lookAt?: Vec3;
  target?: Subject;
  step: Vec3;
  /** The turn since the sample before: a world axis, times degrees. */
  turn: Vec3;
  targetStep: Vec3;
  aiming: boolean;
  /** Pixels that the player's mouse or finger moved in this frame, or 0 when that is not recorded. */
  pointed: number;
  blending: boolean;
  /** Whether the target is out of sight, and behind what. Absent when that cannot be told. */
  sight?: Sight;
  /** Absent when that cannot be told. */
  offScreen?: boolean;
}

export const ZERO: Vec3 = [0, 0, 0];
/** Metres. With no subject, the scene is taken to be this far away, and an orbit no wider than this. */
export const USUAL_RANGE = 5;
export const LONGEST_BOOM = 15;
const AHEAD: Vec3 = [0, 0, -1];

/** The shortest turn from one orientation to another: a world axis, times degrees. */
export function turnVector(from: Quat, to: Quat): Vec3 {
  const [x, y, z, w] = multiply(to, conjugate(from));
  const sine = Math.sqrt(x * x + y * y + z * z);
  if (sine === 0) return ZERO;
  const by = ((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w)) * DEGREES_PER_RADIAN) / sine;
  return [x * by, y * by, z * by];
}

/** Degrees about the up axis, in the sense of `turn`. */
export function headingOf(direction: Vec3): number {
  return Math.atan2(direction[0], direction[2]) * DEGREES_PER_RADIAN;
}

/** The same angle, from -180° to 180°. */
export function wrapDegrees(angle: number): number {
  return angle - 360 * Math.round(angle / 360);
}

export function rollOf(rotation: Quat): number {
  const [x, y, z, w] = rotation;
  return Math.atan2(2 * (x * y + z * w), 1 - 2 * (x * x + z * z)) * DEGREES_PER_RADIAN;
}

/** How many metres the view spans from top to bottom at some depth. Absent with no lens. */
export function viewHeight(camera: CameraSample, depth: number, space: SpaceConverter): number | undefined {
  if (isPositive(camera.orthoHeight)) return space.meters(camera.orthoHeight);
  if (!isPositive(camera.fov) || camera.fov >= 180) return undefined;
  return 2 * depth * Math.tan(camera.fov / 2 / DEGREES_PER_RADIAN);
}

/** Metres to what the camera looks at, when that is known. */
export function subjectDistance(sample: Sample): number | undefined {
  if (sample.target && !sample.target.embodied) return sample.target.distance;
  return sample.lookAt && !sample.target ? distance(sample.lookAt, sample.position) : undefined;
}

/** The sample as the first of a shot, or nothing when the pose is no pose. */
export function readSample(frame: Frame, camera: CameraSample, space: SpaceConverter): Sample | undefined {
  if (!isFinitePoint(camera.position) || (camera.rotation && !isPositive(norm(camera.rotation)))) return undefined;
  const position = space.point(camera.position);
  const rotation = camera.rotation && space.cameraRotation(unit(camera.rotation));
  // Where other cameras name their targets, one that names none has none.
  const unaimed = camera.target === undefined && frame.cameras?.some((other) => other.target !== undefined);
  const weight = camera.blendWeight;
  return {
    time: frame.time,
    dt: 0,
    camera,
    frame,
    position,
    rotation,
    forward: rotation && rotate(rotation, AHEAD),
    desired: isFinitePoint(camera.desiredPosition) ? space.point(camera.desiredPosition) : undefined,
    lookAt: isFinitePoint(camera.lookAt) ? space.point(camera.lookAt) : undefined,
    target: unaimed ? undefined : readSubject(frame, camera, position, rotation, space),
    step: ZERO,
    turn: ZERO,
    targetStep: ZERO,
    aiming: camera.aiming === true,
    pointed: camera.aiming ? pointedIn(frame) : 0,
    blending: weight !== undefined && weight > 0 && weight < 1,
    sight: undefined,
    offScreen: undefined,
  };
}

function pointedIn({ values }: Frame): number {
  const moves = POINTER_VALUES.map((name) => values?.[name]).filter(Array.isArray);
  return moves.reduce((sum, move) => sum + (Math.hypot(...move) || 0), 0);
}

function readSubject(
  frame: Frame,
  camera: CameraSample,
  eye: Vec3,
  rotation: Quat | undefined,
  space: SpaceConverter,
): Subject | undefined {
  const target = targetOf(frame, camera);
  if (!target || !isFinitePoint(target.position)) return undefined;
  const position = space.point(target.position);
  const offset = subtract(position, eye);
  const radius = isPositive(target.radius) ? space.meters(target.radius) : undefined;
  // Eyes are within half a metre of a body's axis, and under two metres from its centre or its feet.
  const isAtHead = offset[0] ** 2 + offset[2] ** 2 < Math.max(radius ?? 0, 0.5) ** 2 && Math.abs(offset[1]) < 2;
  const embodied = isAtHead && !isPositive(camera.orthoHeight);
  const local = rotation && rotate(conjugate(rotation), offset);
  return { name: target.name, position, radius, distance: distance(position, eye), local, embodied };
}

/** Makes `sample` continue `before`. */
export function continueFrom(before: Sample, sample: Sample, dt: number): void {
  sample.dt = dt;
  sample.step = subtract(sample.position, before.position);
  if (before.rotation && sample.rotation) sample.turn = turnVector(before.rotation, sample.rotation);
  if (sample.target && sample.target.name === before.target?.name) {
    sample.targetStep = subtract(sample.target.position, before.target.position);
  }
}
