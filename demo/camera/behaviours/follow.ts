import { Quaternion, Vector3 } from 'three';
import { tilt } from '../../game/input';
import { headOf } from '../../game/player';
import type { Tick } from '../../game/tick';
import { DEGREE, heading, type Rotation, wrapped, yawOf } from '../../math/angles';
import { approach, clamp } from '../../math/damping';
import { hashed } from '../../math/noise';
import { direction, minus, mix, plus, raised, size, type Vec, vec, ZERO } from '../../math/vector';
import { aids } from '../aids';
import type { Behaviour, Stage } from '../behaviour';
import { collide, whiskers } from '../boom';
import { overridesOf } from '../hints';
import { moverAt } from '../motion';
import type { Rig } from '../rig';
import { aim, desire, eased, moveWith, zoomTo } from '../stages';

/** The third-person camera: on a boom behind the player, who can swing it round. */

const LOOK_RATE = 90 * DEGREE;
const RECENTER_RATE = 150 * DEGREE;
/** Short of straight down, where the slightest move would spin the picture. */
const STEEPEST = -60 * DEGREE;
const LOWEST = 10 * DEGREE;

function turn(rig: Rig, { dt, input, state: { player }, settings, fault }: Tick): void {
  rig.aiming = tilt(input.look) > 0;
  if (input.recenter) {
    rig.recentering = fault === 'long-way' ? wrapped(player.yaw) - wrapped(rig.yaw) : wrapped(player.yaw - rig.yaw);
  }
  if (rig.aiming) {
    rig.recentering = 0;
    rig.yaw -= input.look.x * LOOK_RATE * dt;
    return;
  }

  // Only running across the view swings the camera. Running toward it must not whip it round.
  const across = (Math.sin(yawOf(player.velocity) - rig.yaw) * size(player.velocity)) / settings.player.speed;
  rig.yaw += across * settings.follow.swing * DEGREE * dt;
}

function tip(rig: Rig, { dt, input, state, settings, fault }: Tick): void {
  const restingPitch = -(overridesOf(state).pitch ?? settings.follow.pitch) * DEGREE;
  if (rig.fresh) rig.pitch = restingPitch;
  if (rig.aiming) rig.pitch += input.look.y * LOOK_RATE * dt;
  else if (tilt(input.move) > 0) rig.pitch += (restingPitch - rig.pitch) * approach(dt, 0.8);
  if (fault !== 'twist') rig.pitch = clamp(rig.pitch, STEEPEST, LOWEST);
}

const orbit: Stage = (rig, tick) => {
  turn(rig, tick);
  tip(rig, tick);
  const { distance, offset } = tick.settings.follow;
  const boomLength = eased(rig, rig.distance, distance * (overridesOf(tick.state).distanceScale ?? 1), 0.3, tick.dt);
  // The offset is in the camera's own bearing: x is to the right, and z toward the camera.
  const beside = plus(headOf(tick.state.player), heading(rig.yaw - 90 * DEGREE), offset.x);
  const pivot = raised(plus(beside, heading(rig.yaw), -offset.z), offset.y);
  const last = rig.rotation;
  desire(rig, plus(pivot, heading(rig.yaw + rig.recentering, rig.pitch), -boomLength), pivot);
  if (tick.fault === 'roll') rig.rotation = last;
};

/** Goes round the player to a goal on the far side, where a straight line would pass overhead. */
const recenter: Stage = (rig, { dt }) => {
  const turned = clamp(rig.recentering * approach(dt, 0.15), -RECENTER_RATE * dt, RECENTER_RATE * dt);
  rig.recentering -= turned;
  rig.yaw += turned;
  rig.position = plus(rig.goalFocus, heading(rig.yaw, rig.pitch), -rig.distance.value);
};

const move: Stage = (rig, { dt, settings: { follow }, state, fault }) => {
  if (fault === 'slide-in' && state.frame === 1) {
    rig.position = ZERO;
    rig.body = moverAt(ZERO);
  } else if (fault === 'frame-rate-dependent' && !rig.fresh) {
    rig.position = mix(rig.body.position, rig.position, 0.07);
    rig.body = moverAt(rig.position);
  } else if (fault === 'oscillation') {
    moveWith(rig, { ...follow, motion: 'spring', damping: Math.max(0.06, follow.damping - 0.94) }, dt);
  } else moveWith(rig, fault === 'too-far' ? { ...follow, maxSpeed: 0.5 } : follow, dt);

  if (fault === 'jitter')
    rig.position = plus(rig.position, vec(hashed(1, state.frame), hashed(2, state.frame), 0), 0.03);
};

/** The smallest turn that brings the view onto a direction. It knows nothing of the horizon. */
function nudged({ x, y, z, w }: Rotation, toward: Vec): Rotation {
  const last = new Quaternion(x, y, z, w);
  const forward = new Vector3(0, 0, -1).applyQuaternion(last);
  const next = new Quaternion().setFromUnitVectors(forward, direction(toward)).multiply(last).normalize();
  return { x: next.x, y: next.y, z: next.z, w: next.w };
}

const aimAtPivot = aim(0.14);

export const follow: Behaviour = {
  target: 'player',
  stages: {
    desire: orbit,
    recenter,
    aids,
    move,
    whiskers,
    collide,
    aim(rig, tick) {
      const last = rig.rotation;
      aimAtPivot(rig, tick);
      if (tick.fault === 'roll') rig.rotation = nudged(last, minus(rig.focus, rig.position));
    },
    lens: (rig, tick) => zoomTo(rig, overridesOf(tick.state).fov ?? tick.settings.follow.fov, tick),
  },
};
