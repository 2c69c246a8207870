import { overridesOf } from '../camera/hints';
import { yawOf } from '../math/angles';
import { flat, gap, minus, size } from '../math/vector';
import { type Input, NO_INPUT } from './input';
import { type Leg, ROUTE } from './route';
import type { State } from './state';

/** Plays the route through the same controls as a person. It is no part of the game's state. */
export interface Pilot {
  leg: number;
  secondsOnLeg: number;
  laps: number;
}

/** Turning for the next place this early rounds the corners. */
const ARRIVED_METERS = 0.7;
const PRESS_SECONDS = 0.1;
/** A jump that fell short, as at a lower speed, is tried again. */
const RETRY_SECONDS = 4;

export const newPilot = (): Pilot => ({ leg: 0, secondsOnLeg: 0, laps: 0 });

function finished(leg: Leg, pilot: Pilot, { player }: State, dt: number): boolean {
  if ('seconds' in leg) return pilot.secondsOnLeg >= leg.seconds;
  // A long frame could carry the player right over the place.
  const reach = Math.max(leg.within ?? ARRIVED_METERS, size(player.velocity) * dt);
  return gap(flat(leg.to), flat(player.feet)) < reach;
}

export function steer(pilot: Pilot, state: State, dt: number): Input {
  if (finished(ROUTE[pilot.leg], pilot, state, dt)) {
    pilot.leg = (pilot.leg + 1) % ROUTE.length;
    pilot.secondsOnLeg = 0;
    if (pilot.leg === 0) pilot.laps++;
  }
  const leg = ROUTE[pilot.leg];
  const pressing = pilot.secondsOnLeg % RETRY_SECONDS < PRESS_SECONDS;
  pilot.secondsOnLeg += dt;
  if ('seconds' in leg) return { ...NO_INPUT, ...leg.hold };
  if (overridesOf(state).locked) return NO_INPUT;
  const turn = yawOf(minus(leg.to, state.player.feet)) - state.control.yaw;
  return { ...NO_INPUT, move: { x: -Math.sin(turn), y: Math.cos(turn) }, jump: pressing && leg.jump === true };
}
