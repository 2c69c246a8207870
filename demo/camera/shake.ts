import { GOLEM_CENTER } from '../game/props';
import { heard } from '../game/script';
import type { State } from '../game/state';
import type { Tick } from '../game/tick';
import { DEGREE, type Rotation, rotationOf } from '../math/angles';
import { noise } from '../math/noise';
import { gap, plus, type Vec, vec, ZERO } from '../math/vector';

/** Shake is a sine wave and noise under an envelope. It is added when drawing, and never moves the real camera. */

const SHAKE_SECONDS = 0.7;
const ATTACK_SECONDS = 0.04;
const THUD_HZ = 9;
const RATTLE_HZ = 18;
/** A stomp fades to nothing over this distance. */
const STOMP_REACH = 20;

export function updateShakes(tick: Tick): void {
  const { state, settings } = tick;
  state.shakes = state.shakes.filter((shake) => state.time - shake.startTime < SHAKE_SECONDS);
  const start = (meters: number): void => {
    if (meters > 0) state.shakes.push({ startTime: state.time, meters: meters * settings.shake.strength });
  };
  if (heard(tick, 'stomp')) start(0.25 * (1 - gap(state.player.feet, GOLEM_CENTER) / STOMP_REACH));
  if (heard(tick, 'shut door')) start(0.03);
}

/** The sum of all shakes, in the camera's own axes. */
export function shakeOf({ shakes, time }: State): { offset: Vec; rotation: Rotation } {
  let offset = ZERO;
  let roll = 0;
  for (const { startTime, meters } of shakes) {
    const age = time - startTime;
    const size = meters * Math.min(age / ATTACK_SECONDS, 1) * (1 - age / SHAKE_SECONDS) ** 2;
    offset = plus(offset, vec(noise(1, time * RATTLE_HZ) / 2, Math.sin(2 * Math.PI * THUD_HZ * age), 0), size);
    roll += noise(2, time * RATTLE_HZ) * size * 6 * DEGREE;
  }
  return { offset, rotation: rotationOf(0, 0, roll) };
}
