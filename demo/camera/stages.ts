import type { Tick } from '../game/tick';
import { facing } from '../math/angles';
import { type Damped, damp, resting } from '../math/damping';
import { direction, flat, plus, scaled, size, type Vec } from '../math/vector';
import type { Stage } from './behaviour';
import { chase, type Motion, moverAt, spring } from './motion';
import type { Rig } from './rig';

/** The stages, and parts of stages, that behaviours share. */

/** The first stage of every behaviour ends with this: where the camera would be, and look, if nothing held it back. */
export function desire(rig: Rig, position: Vec, focus: Vec): void {
  rig.goal = rig.position = position;
  rig.goalFocus = rig.focus = focus;
  rig.rotation = facing(position, focus);
}

export function eased(rig: Rig, damped: Damped, goal: number, lagSeconds: number, dt: number): number {
  if (rig.fresh) Object.assign(damped, resting(goal));
  return damp(damped, goal, lagSeconds, dt);
}

/** Chases the position that the stages before it asked for. */
export function moveWith(rig: Rig, motion: Motion, dt: number): void {
  if (rig.fresh) rig.body = moverAt(rig.position);
  else chase(rig.body, rig.position, motion, dt);
  rig.position = rig.body.position;
}

export function move(lagSeconds: number): Stage {
  return (rig, { dt }) => moveWith(rig, spring(lagSeconds), dt);
}

/** Turns toward the focus, and looks ahead by as much as it lags, to leave the subject room to walk into. */
export function aim(lagSeconds: number): Stage {
  return (rig, { dt, fault }) => {
    if (rig.fresh) rig.gaze = moverAt(rig.goalFocus);
    else chase(rig.gaze, rig.goalFocus, spring(lagSeconds), dt);
    const velocity = flat(rig.gaze.velocity);
    const ahead = fault === 'invalid-transform' ? scaled(velocity, 1 / size(velocity)) : direction(velocity);
    rig.focus = plus(rig.gaze.position, ahead, size(velocity) * lagSeconds);
    rig.rotation = facing(rig.position, rig.focus);
  };
}

export function zoomTo(rig: Rig, fov: number, { dt, fault }: Tick): void {
  const smooth = eased(rig, rig.zoom, fov, 0.8, dt);
  rig.fov = fault === 'fov-snap' ? fov : smooth;
}

export function lens(fov: number): Stage {
  return (rig) => {
    rig.fov = fov;
  };
}
