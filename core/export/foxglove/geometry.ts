import type {
  Color,
  FrameTransform,
  LinePrimitive,
  Pose,
  SceneEntity,
  SceneUpdate,
  Time,
  Vector3,
} from '@foxglove/schemas';
import type { Quat, Vec3 } from '../../../protocol/frame';
import { unit } from '../../math/quaternion';
import { allFinite } from '../../math/vector';
import { UNTURNED } from '../standard';

/**
 * The viewers have the axes of ROS: metres, right-handed and Z up, with X forward and Y to the left of the world and
 * of each camera. What is given to these functions is in the standard space.
 */

export const WORLD = 'world';

/** A nanometre, and about a ten-millionth of a degree. More digits would only make the file larger. */
const STEPS_IN_ONE = 1e9;
const [LINE_STRIP, LINE_LIST, DELETE_ALL] = [0, 2, 1];
const LINE_PIXELS = 1.5;

const short = (number: number): number => Math.round(number * STEPS_IN_ONE) / STEPS_IN_ONE;

/** The viewers draw with 32 bits, and JSON has no NaN. */
export const isDrawable = (numbers: readonly number[]): boolean => allFinite(numbers.map(Math.fround));

export function pointOf([x, y, z]: readonly number[]): Vector3 {
  return { x: short(-z), y: short(-x), z: short(y) };
}

export function poseOf(position: Vec3, rotation: Quat = UNTURNED): Pose {
  const turn = unit(rotation);
  return { position: pointOf(position), orientation: { ...pointOf(turn), w: short(turn[3]) } };
}

export function isPose(position: Vec3, rotation: Quat = UNTURNED): boolean {
  return isDrawable([...position, ...rotation]) && allFinite(unit(rotation.map(Math.fround) as Quat));
}

export function transformOf(
  timestamp: Time,
  child: string,
  { position, orientation }: Pose,
  parent = WORLD,
): FrameTransform {
  return { timestamp, parent_frame_id: parent, child_frame_id: child, translation: position, rotation: orientation };
}

export function linesOf(kind: 'strip' | 'pairs', points: Vec3[], color: Color): LinePrimitive {
  // From a point of their own, so that lines far from the origin keep their precision.
  const [x, y, z] = points[0];
  return {
    type: kind === 'strip' ? LINE_STRIP : LINE_LIST,
    pose: poseOf(points[0]),
    thickness: LINE_PIXELS,
    scale_invariant: true,
    points: points.map((point) => pointOf([point[0] - x, point[1] - y, point[2] - z])),
    color,
    colors: [],
    indices: [],
  };
}

/** Something that stays until it is replaced, and moves with its frame. */
export function entityOf(timestamp: Time, id: string, frame: string, drawn: Partial<SceneEntity>): SceneEntity {
  const nothing = {
    arrows: [],
    cubes: [],
    spheres: [],
    cylinders: [],
    lines: [],
    triangles: [],
    texts: [],
    models: [],
  };
  return {
    timestamp,
    frame_id: frame,
    id,
    lifetime: { sec: 0, nsec: 0 },
    frame_locked: true,
    metadata: [],
    ...nothing,
    ...drawn,
  };
}

/** After a seek, a viewer reads only the last message of each topic. So each says all that its topic shows. */
export function sceneOf(timestamp: Time, entities: SceneEntity[]): SceneUpdate {
  return { deletions: [{ timestamp, type: DELETE_ALL, id: '' }], entities };
}
