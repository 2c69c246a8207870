/** A number on its way to a goal. */
export interface Damped {
  value: number;
  velocity: number;
}

export const resting = (value: number): Damped => ({ value, velocity: 0 });

/** The share of the way to a goal that is covered in `dt`. Two half steps make exactly one whole step. */
export const approach = (dt: number, lagSeconds: number): number => 1 - Math.exp(-dt / lagSeconds);

/** One step of a critically damped spring, solved exactly, so that it is stable at any dt and never rings. */
export function damp(damped: Damped, goal: number, lagSeconds: number, dt: number): number {
  const rate = 2 / lagSeconds;
  const error = damped.value - goal;
  const drift = (damped.velocity + rate * error) * dt;
  const decay = Math.exp(-rate * dt);
  damped.value = goal + (error + drift) * decay;
  damped.velocity = (damped.velocity - rate * drift) * decay;
  return damped.value;
}

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
