import { type CameraSample, type Frame, type Quat, targetOf, type Vec3 } from '../../../protocol/frame';
import { halfHeightOf } from '../../math/lens';
import { conjugate, DEGREES_PER_RADIAN, multiply, norm, rotate, unit } from '../../math/quaternion';
import { isPositive } from '../../math/scalar';
import { distance, isFinitePoint, scale, subtract } from '../../math/vector';
import type { Sight, Sighted } from '../../model/sight';
import type { SpaceConverter } from '../../space';
import { type Input, NO_INPUT, readInput } from './input';
import type { Traits } from './traits';

export interface Subject extends Sighted {
  /** The camera is at its head or in its cockpit: a first-person view, in which it is not meant to be seen. */
  embodied: boolean;
}

/** One camera in one frame, in the standard space: metres, Y up, looking along -Z. Every number in it is finite. */
export interface Sample {
  time: number;
  /** Seconds since the sample before. 0 on the first of a shot, whose steps are all zero. */
  dt: number;
  /** Seconds by which `dt` may be off, because times were rounded or taken a little late. */
  dtError: number;
  camera: CameraSample;
  /** Let go after a few frames, since it may be large. */
  frame?: Frame;
  /** What the run has shown of this camera so far. */
  traits: Traits;
  position: Vec3;
  rotation?: Quat;
  forward?: Vec3;
  desired?: Vec3;
  lookAt?: Vec3;
  target?: Subject;
  /** What a third-person camera hangs from: its look-at point, or else its target. */
  pivot?: Vec3;
  /** Metres to the pivot. */
  boom?: number;
  step: Vec3;
  /** The part of the step that lies along the boom, or with none along the view. Outward is positive. An orbit has none. */
  dolly: number;
  /** The turn since the sample before: a world axis, times degrees. */
  turn: Vec3;
  /** What the camera is fixed to, and that thing's own turn. */
  parent?: { name: string; rotation: Quat; turn: Vec3 };
  targetStep: Vec3;
  aiming: boolean;
  input: Input;
  blending: boolean;
  /** Whether the target is out of sight, and behind what. Absent when that cannot be told. */
  sight?: Sight;
  /** Absent when that cannot be told. */
  offScreen?: boolean;
}

export const ZERO: Vec3 = [0, 0, 0];
export const AHEAD: Vec3 = [0, 0, -1];
/** Metres. With no subject, the scene is taken to be this far away, and an orbit no wider than this. */
export const USUAL_RANGE = 5;
export const LONGEST_BOOM = 15;
/** Seconds. Samples farther apart than this can hide a whole eased move. */
export const SPARSE = 0.26;
/** Seconds. Times that differ by less are of one frame. */
export const SAME_TIME = 1e-6;
/** The largest number that a GPU can hold. A camera beyond it is at infinity. */
const FARTHEST = 3.4e38;
/** Metres. Eyes are this near to a body's axis, and to its centre or its feet in height. */
const EYES = { aside: 0.5, above: 2 };
/** The stage that an adapter reports after those of the camera's parents. */
const OWN_STAGE = 'camera';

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

export const isFlat = ({ camera }: Pick<Sample, 'camera'>): boolean => isPositive(camera.orthoHeight);

/** How many metres the view spans from top to bottom at some depth. Absent with no lens. */
export function viewHeight(camera: CameraSample, depth: number, space: SpaceConverter): number | undefined {
  if (isPositive(camera.orthoHeight)) return space.meters(camera.orthoHeight);
  if (!isPositive(camera.fov) || camera.fov >= 180) return undefined;
  return 2 * depth * halfHeightOf(camera.fov);
}

/** Metres to what the camera looks at, when that is known. */
export function subjectDistance({ target, boom }: Sample): number | undefined {
  return target && !target.embodied ? target.distance : boom;
}

/** The samples of a shot from one time to another, with both ends. */
export function between(shot: readonly Sample[], from: number, to = Infinity): Sample[] {
  let first = shot.length;
  while (first > 0 && shot[first - 1].time >= from) first--;
  return shot.slice(first).filter(({ time }) => time <= to);
}

export function isPlace(point: Vec3 | undefined): point is Vec3 {
  return isFinitePoint(point) && Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2]) < FARTHEST;
}

/** The sample as the first of a shot, or nothing when the pose is no pose. */
export function readSample(
  frame: Frame,
  camera: CameraSample,
  space: SpaceConverter,
  traits: Traits,
): Sample | undefined {
  if (!isPlace(camera.position) || (camera.rotation && !isPositive(norm(camera.rotation)))) return undefined;
  const position = space.point(camera.position);
  const rotation = camera.rotation && space.cameraRotation(unit(camera.rotation));
  // Where other cameras name their targets, one that names none has none.
  const unaimed = camera.target === undefined && frame.cameras?.some((other) => other.target !== undefined);
  const target = unaimed ? undefined : readSubject(frame, camera, position, rotation, space);
  const lookAt = isPlace(camera.lookAt) ? space.point(camera.lookAt) : undefined;
  const pivot = target?.embodied ? undefined : (lookAt ?? target?.position);
  const weight = camera.blendWeight;
  return {
    time: frame.time,
    dt: 0,
    dtError: 0,
    camera,
    frame,
    traits,
    position,
    rotation,
    forward: rotation && rotate(rotation, AHEAD),
    desired: isPlace(camera.desiredPosition) ? space.point(camera.desiredPosition) : undefined,
    lookAt,
    target,
    pivot,
    boom: pivot && distance(pivot, position),
    step: ZERO,
    dolly: 0,
    turn: ZERO,
    parent: readParent(frame, camera, space),
    targetStep: ZERO,
    aiming: camera.aiming === true,
    input: camera.aiming ? readInput(frame) : NO_INPUT,
    blending: weight !== undefined && weight > 0 && weight < 1,
    sight: undefined,
    offScreen: undefined,
  };
}

function readSubject(
  frame: Frame,
  camera: CameraSample,
  eye: Vec3,
  rotation: Quat | undefined,
  space: SpaceConverter,
): Subject | undefined {
  const target = targetOf(frame, camera);
  if (!target || !isPlace(target.position)) return undefined;
  const position = space.point(target.position);
  const offset = subtract(position, eye);
  const radius = isPositive(target.radius) ? space.meters(target.radius) : undefined;
  const size = radius ?? 0;
  const isAtHead =
    offset[0] ** 2 + offset[2] ** 2 < Math.max(size, EYES.aside) ** 2 &&
    Math.abs(offset[1]) < Math.max(size, EYES.above);
  const embodied = isAtHead && !isPositive(camera.orthoHeight);
  const local = rotation && rotate(conjugate(rotation), offset);
  return { name: target.name, position, radius, distance: distance(position, eye), local, embodied };
}

function readParent({ stages }: Frame, camera: CameraSample, space: SpaceConverter): Sample['parent'] {
  const own = stages?.findLastIndex((stage) => stage.camera === camera.name) ?? -1;
  const parent = own > 0 && stages?.[own].name === OWN_STAGE ? stages[own - 1] : undefined;
  if (parent?.camera !== camera.name || !parent.rotation || !isPositive(norm(parent.rotation))) return undefined;
  return { name: parent.name, rotation: space.rotation(unit(parent.rotation)), turn: ZERO };
}

/** Makes `sample` continue `before`. */
export function continueFrom(before: Sample, sample: Sample, dt: number): void {
  sample.dt = dt;
  sample.step = subtract(sample.position, before.position);
  sample.dolly = (alongBoom(sample.step, before) + alongBoom(sample.step, sample)) / 2;
  if (before.rotation && sample.rotation) sample.turn = turnVector(before.rotation, sample.rotation);
  if (sample.parent && sample.parent.name === before.parent?.name) {
    sample.parent.turn = turnVector(before.parent.rotation, sample.parent.rotation);
  }
  if (sample.target && sample.target.name === before.target?.name) {
    sample.targetStep = subtract(sample.target.position, before.target.position);
  }
}

function alongBoom([x, y, z]: Vec3, { position, pivot, boom, forward }: Sample): number {
  if (forward) return -(x * forward[0] + y * forward[1] + z * forward[2]);
  if (!pivot || !boom) return 0;
  return (x * (position[0] - pivot[0]) + y * (position[1] - pivot[1]) + z * (position[2] - pivot[2])) / boom;
}

/** Metres a second. The first sample of a shot has none. */
export const velocityOf = ({ step, dt }: Sample): Vec3 => scale(step, 1 / dt);
