import type { Quat, Vec3 } from '../../../protocol/frame';
import { rotate } from '../../math/quaternion';
import { sum } from '../../math/statistics';
import { dot } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import type { Attitudes } from '../signals/attitudes';
import type { Horizon } from '../signals/horizon';
import { isFlat, type Sample } from '../signals/sample';
import type { CauseOf } from './kinds';

type Cause = CauseOf<'roll'>;

const [RIGHT, UP, BACK] = [0, 1, 2];
const [X, Y, Z] = [0, 1, 2];
/** Degrees of tilting, and of turning, from which there is something to explain. */
const ENOUGH = { tilt: 2, turn: 45 };
/** A model that leaves this part of the tilting unexplained fits. */
const FITS = 0.15;
/** Sines. An axis within 15° of square to another, on the whole, keeps level to it. A hand does no better. */
const KEEPS_LEVEL = 0.26;
/** One that code keeps square is within 1°, a tilt of 25° is no hand's, and one of 70° is a camera on its side. */
const EXACTLY_SQUARE = 0.017;
const TILTED = 0.42;
const ON_ITS_SIDE = 0.94;
/** Yaw is most of a camera's turning. A hand's pitch may be up to this many times as much. */
const MOSTLY_YAW = 1.25;
/** A vehicle has gone these metres, with at most this part of them along its up axis. */
const ON_THE_GROUND = { meters: 2, share: 0.2 };
/** The part of a run for which a camera whose up axis is wrong is upside down. */
const ALWAYS = 0.95;

/** The cosine of 45°. A camera whose up axis is within that of its parent's lies as that does. */
const LIES_WITH = 0.7;

const upOf = (rotation: Quat): Vec3 => rotate(rotation, [0, 1, 0]);

/** Why the horizon is tilted now. Each model is tested on how the tilt came about. */
export function causeOfTilt(
  { tilting, pitchedOver, roll }: Horizon,
  { parent, target, traits, rotation }: Sample,
): Cause | undefined {
  if (pitchedOver) return { kind: 'unclamped-pitch' };
  const byParent: Cause | undefined = parent && { kind: 'parent', parent: parent.name };
  const liesWithParent =
    parent && rotation && Math.abs(roll) > 90 && dot(upOf(parent.rotation), upOf(rotation)) > LIES_WITH;
  if (liesWithParent && upOf(parent.rotation)[Y] < 0) return byParent;
  if (tilting.change < ENOUGH.tilt) return undefined;
  // Yaw and pitch about the camera's own axes tilt the horizon with no turn about the line of sight.
  if (tilting.aboutView < FITS * tilting.change) return { kind: 'accumulated' };
  if (parent && tilting.own < tilting.change / 2) return byParent;
  const { attitudes } = traits;
  const isSquare = (world: number): boolean =>
    attitudes.alignment(UP, world) < EXACTLY_SQUARE && attitudes.turned[world] > ENOUGH.tilt;
  if (attitudes.turned[Y] > ENOUGH.turn && (isSquare(X) || isSquare(Z))) return { kind: 'euler-order' };
  const isBolted = tilting.targetSwing > 0 && tilting.targetSlip < FITS * tilting.targetSwing;
  return target && isBolted ? { kind: 'parent', parent: target.name } : undefined;
}

/** Whether the whole run keeps level to another axis than the one that it calls up. */
export function wrongAxes(
  attitudes: Attitudes,
  sample: Pick<Sample, 'camera'>,
  space: SpaceConverter,
): Extract<Cause, { kind: 'wrong-axes' }> | undefined {
  const { turned, travelled, seconds, upsideDownSeconds } = attitudes;
  if (isFlat(sample) || seconds === 0) return undefined;
  const world = turned.indexOf(Math.max(...turned));
  const isYaw = (axis: number): boolean => turned[axis] > ENOUGH.turn && MOSTLY_YAW * turned[axis] >= turned[world];
  const tilt = attitudes.alignment(RIGHT, Y);
  if (isYaw(Y) && (tilt > ON_ITS_SIDE || (tilt < KEEPS_LEVEL && upsideDownSeconds > ALWAYS * seconds)))
    return { kind: 'wrong-axes' };
  const up = [X, Z].find((axis) => {
    const isLevel = [RIGHT, UP, BACK].some((own) => attitudes.alignment(own, axis) < KEEPS_LEVEL);
    // A camera that looks along the axis that it turns about is rolling, unless it drives about on that plane.
    // Any other that began upright has tipped over since.
    const drives = sum(travelled) > ON_THE_GROUND.meters && travelled[axis] < ON_THE_GROUND.share * sum(travelled);
    return isYaw(axis) && isLevel && (attitudes.alignment(BACK, axis) < ON_ITS_SIDE ? !attitudes.beganUpright : drives);
  });
  if (up === undefined || tilt < TILTED) return undefined;
  const direction = space.toGameDirection([X, Y, Z].map((axis) => Number(axis === up)) as Vec3);
  return { kind: 'wrong-axes', up: 'xyz'[direction.findIndex((part) => part !== 0)] };
}
