import type { Quat, Vec3 } from '../../../protocol/frame';
import { DEGREES_PER_RADIAN, rotate } from '../../math/quaternion';
import { distance, dot, subtract } from '../../math/vector';
import { isRounded } from './noise';
import { rollOf, type Sample } from './sample';

const RIGHT: Vec3 = [1, 0, 0];
/** The sine of 70°. Beyond that pitch the horizon is far out of view, and roll is hard to tell from yaw. */
const STEEPEST = 0.94;
/** The sines of 0.5° and 15°: a right axis that is level, and one that has stayed roughly so. */
const LEVEL = 0.009;
const ROUGHLY_LEVEL = 0.26;
/** Degrees by which roll must turn back to count as a sway. A log of three decimals is off by less. */
const LEAST_SWAY = 0.15;
/** A head, a hand or a vehicle sways this often at least, a second and in all. */
const SWAYS = { rate: 0.15, count: 3 };

/** Nor does one ever keep its roll to within these degrees, frame after frame, for these seconds, unless a log rounds it. */
const HOLDS_STILL = { degrees: 1e-4, seconds: 1.5 };

/** How the horizon came to be tilted, since it was last level. Each is a sum of degrees. */
export interface Tilting {
  /** All change of the tilt. */
  change: number;
  /** Turning about the camera's own line of sight. */
  aboutView: number;
  /** Change of the tilt that was not its parent's doing. */
  own: number;
  /** The target's place in the camera's own axes: metres that it moved, and would have if it had not turned along. */
  targetSlip: number;
  targetSwing: number;
}

const untilted = (): Tilting => ({ change: 0, aboutView: 0, own: 0, targetSlip: 0, targetSwing: 0 });

export const isSteep = ({ forward }: Sample): boolean => forward !== undefined && Math.abs(forward[1]) > STEEPEST;

/** Follows the tilt of one camera's horizon. */
export class Horizon {
  /** Degrees. */
  roll = 0;
  tilting = untilted();
  /** The view went on over the pole with its right axis level, and is upside down. */
  pitchedOver: { byPlayer: boolean } | undefined;
  private wasUpright = false;
  private stillSeconds = 0;
  private sway = { farthest: 0, way: 0, count: 0, seconds: 0 };

  /** Whether it rocks all the time, as a tracked head or a vehicle does. No game's mistake does that. */
  get sways(): boolean {
    const { count, seconds } = this.sway;
    return this.stillSeconds < HOLDS_STILL.seconds && count >= SWAYS.count && count > SWAYS.rate * seconds;
  }

  push(sample: Sample, before: Sample | undefined, rotation: Quat, forward: Vec3): void {
    const wasUpsideDown = Math.abs(this.roll) > 90;
    const roll = rollOf(rotation);
    const isStill =
      roll !== 0 && Math.abs(roll - this.roll) < HOLDS_STILL.degrees && !isRounded(sample.camera.rotation);
    this.stillSeconds = isStill ? this.stillSeconds + sample.dt : 0;
    this.roll = roll;
    const right = rotate(rotation, RIGHT);
    const isUpsideDown = Math.abs(this.roll) > 90;
    if (sample.dt === 0) this.wasUpright = false;
    if (!isUpsideDown || Math.abs(right[1]) > ROUGHLY_LEVEL || sample.dt === 0) this.pitchedOver = undefined;
    else if (
      !wasUpsideDown &&
      this.wasUpright &&
      Math.abs(dot(sample.turn, forward)) < Math.abs(dot(sample.turn, right))
    )
      this.pitchedOver = { byPlayer: sample.aiming || !sample.pivot };
    this.wasUpright ||= !isUpsideDown && !isSteep(sample);
    if (!isSteep(sample) && !isUpsideDown) this.countSways(sample.dt);
    if (Math.abs(right[1]) < LEVEL && !isUpsideDown) {
      if (this.tilting.change > 0) this.tilting = untilted();
    } else if (before) this.addTilting(sample, before, right, forward);
  }

  private addTilting({ turn, parent, target }: Sample, before: Sample, right: Vec3, forward: Vec3): void {
    const { tilting } = this;
    const lift = (by: Vec3): number => Math.abs(by[2] * right[0] - by[0] * right[2]);
    const aboutView = Math.abs(dot(turn, forward));
    tilting.change += lift(turn);
    tilting.aboutView += aboutView;
    tilting.own += lift(parent ? subtract(turn, parent.turn) : turn);
    if (!target?.local || !before.target?.local) return;
    tilting.targetSlip += distance(target.local, before.target.local);
    tilting.targetSwing += (Math.hypot(target.local[0], target.local[1]) * aboutView) / DEGREES_PER_RADIAN;
  }

  private countSways(dt: number): void {
    const { sway, roll } = this;
    sway.seconds += dt;
    const gone = roll - sway.farthest;
    if (gone * sway.way > 0 || dt === 0) sway.farthest = roll;
    else if (Math.abs(gone) > LEAST_SWAY) {
      sway.count += Math.abs(sway.way);
      sway.way = Math.sign(gone);
      sway.farthest = roll;
    }
  }
}
