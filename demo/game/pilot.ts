import { yawOf } from '../math/angles';
import { flat, minus, size, type Vec } from '../math/vector';
import { type Input, NO_INPUT } from './input';
import { ROUTE } from './route';

/** Plays the route through the same controls as a person. It is no part of the game's state. */
export interface Pilot {
  leg: number;
  secondsOnLeg: number;
  laps: number;
}

/** Turning for the next place this early rounds the corners. */
const ARRIVED_METERS = 0.7;

export const newPilot = (): Pilot => ({ leg: 0, secondsOnLeg: 0, laps: 0 });

export function steer(pilot: Pilot, feet: Vec, controlYaw: number, dt: number): Input {
  const leg = ROUTE[pilot.leg];
  const done = 'to' in leg ? size(flat(minus(leg.to, feet))) < ARRIVED_METERS : pilot.secondsOnLeg >= leg.seconds;
  if (done) {
    pilot.leg = (pilot.leg + 1) % ROUTE.length;
    pilot.secondsOnLeg = 0;
    if (pilot.leg === 0) pilot.laps++;
    return steer(pilot, feet, controlYaw, dt);
  }
  const fresh = pilot.secondsOnLeg < 0.1;
  pilot.secondsOnLeg += dt;
  if ('seconds' in leg) return { ...NO_INPUT, ...leg.hold };
  const turn = yawOf(minus(leg.to, feet)) - controlYaw;
  return { ...NO_INPUT, move: { x: -Math.sin(turn), y: Math.cos(turn) }, jump: fresh && leg.jump === true };
}
