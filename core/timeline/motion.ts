import type { Quat, Vec3 } from '../../protocol/frame';
import { DEGREES_PER_RADIAN, turnBetween } from '../math/quaternion';
import { distance, length, scale, subtract } from '../math/vector';

/** How something was moving in one frame, in the standard space. What cannot be known is NaN. */
export interface Motion {
  time: number;
  position: Vec3;
  rotation?: Quat;
  velocity?: Vec3;
  /** The seconds over which `velocity` was measured. */
  step: number;
  speed: number;
  acceleration: number;
  turnRate: number;
}

/** Leave `before` out after a cut or a gap, across which a rate means nothing. */
export function nextMotion(before: Motion | undefined, time: number, position: Vec3, rotation?: Quat): Motion {
  const step = before ? time - before.time : Number.NaN;
  // A repeated time gives no new rate.
  if (before && step === 0) return before;
  const velocity = before && scale(subtract(position, before.position), 1 / step);
  const turn = before?.rotation && rotation ? turnBetween(before.rotation, rotation) : Number.NaN;
  return {
    time,
    position,
    rotation,
    velocity,
    step,
    speed: velocity ? length(velocity) : Number.NaN,
    acceleration:
      velocity && before?.velocity ? distance(velocity, before.velocity) / ((step + before.step) / 2) : Number.NaN,
    turnRate: (turn * DEGREES_PER_RADIAN) / step,
  };
}
