import { tilt } from '../game/input';
import type { Tick } from '../game/tick';
import { DEGREE, heading, wrapped } from '../math/angles';
import { clamp } from '../math/damping';
import { capped, plus, scaled, type Vec, vec, ZERO } from '../math/vector';
import { overridesOf } from './hints';

/** Maps the stick to the world. It follows the camera, but never so fast that a held stick changes its meaning. */

const HOLD_ANGLE = 45 * DEGREE;
const CATCH_UP_RATE = 70 * DEGREE;

export function turnControlFrame({ dt, input, state: { control, cameras }, fault }: Tick): void {
  if (tilt(input.move) === 0 || fault === 'control-flip') {
    control.yaw = cameras.yaw;
    control.heldAt = undefined;
    return;
  }
  const stick = Math.atan2(input.move.x, input.move.y);
  if (cameras.cut) control.heldAt = stick;
  if (control.heldAt !== undefined && Math.abs(wrapped(stick - control.heldAt)) < HOLD_ANGLE) return;
  control.heldAt = undefined;
  // A player who turns the camera expects the controls to turn with it.
  const most = (tilt(input.look) > 0 ? 2 : 1) * CATCH_UP_RATE * dt;
  control.yaw += clamp(wrapped(cameras.yaw - control.yaw), -most, most);
}

/** What the stick asks of the player, within what the winning hint allows. */
export function walkingVelocity({ input, state, settings }: Tick): Vec {
  const { locked, lane, speedScale = 1 } = overridesOf(state);
  if (locked) return ZERO;
  const { yaw } = state.control;
  const stick = capped(plus(scaled(heading(yaw), input.move.y), heading(yaw - 90 * DEGREE), input.move.x), 1);
  const velocity = scaled(stick, settings.player.speed * speedScale);
  return lane === undefined ? velocity : vec(velocity.x, 0, clamp(lane - state.player.feet.z, -2, 2));
}
