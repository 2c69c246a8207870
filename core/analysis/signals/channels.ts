import type { Vec3 } from '../../../protocol/frame';
import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { isPositive } from '../../math/scalar';
import { normalize, scale, subtract } from '../../math/vector';
import type { Sample } from './sample';

export type GoalOf = (sample: Sample) => Vec3 | undefined;

/** Something of a camera that can swing, with what it follows, in the same units. */
export interface Channel {
  what: 'camera' | 'distance' | 'view' | 'fov';
  valueOf: GoalOf;
  goalOf: GoalOf;
  isAngle?: boolean;
  /** It is measured from a moving goal, so it changes with the length of each frame. */
  isRelative?: boolean;
  isVelocity?: boolean;
}

/** Turns a velocity into a length of about the size of the swing behind it, for a spring of 1.5 Hz. */
export const VELOCITY_SECONDS = 0.1;

const subjectOf: GoalOf = (sample) => sample.target?.position ?? sample.lookAt;
const placeGoal: GoalOf = (sample) => sample.desired ?? subjectOf(sample);
const viewGoal: GoalOf = ({ pivot, position }) =>
  pivot && scale(normalize(subtract(pivot, position)), DEGREES_PER_RADIAN);

export const OFFSET: Channel = {
  what: 'camera',
  valueOf: (sample) => {
    const goal = placeGoal(sample);
    return goal && subtract(sample.position, goal);
  },
  goalOf: placeGoal,
  isRelative: true,
};

export const CHANNELS: Channel[] = [
  { what: 'camera', valueOf: (sample) => sample.position, goalOf: placeGoal },
  OFFSET,
  {
    what: 'distance',
    valueOf: ({ target }): Vec3 | undefined => target && [target.distance, 0, 0],
    goalOf: subjectOf,
    isRelative: true,
  },
  {
    what: 'view',
    valueOf: ({ forward }) => forward && scale(forward, DEGREES_PER_RADIAN),
    goalOf: viewGoal,
    isAngle: true,
  },
  {
    what: 'fov',
    valueOf: ({ camera: { fov } }): Vec3 | undefined => (isPositive(fov) ? [fov, 0, 0] : undefined),
    goalOf: () => undefined,
    isAngle: true,
  },
  {
    // On a bare log, a camera that rings while it travels never turns back, but its speed swings.
    what: 'camera',
    valueOf: (sample) =>
      sample.dt > 0 && !placeGoal(sample) ? scale(sample.step, VELOCITY_SECONDS / sample.dt) : undefined,
    goalOf: () => undefined,
    isVelocity: true,
  },
];
