import { capped, minus, mix, plus, scaled, type Vec, ZERO } from '../math/vector';

/** Four ways for a point to chase a goal. */

export const MOTIONS = ['proportional', 'spring', 'pid', 'low-pass'] as const;

export interface Motion {
  motion: (typeof MOTIONS)[number];
  /** Seconds by which it trails a steadily moving goal. A PID controller trails at first, then catches up. */
  lag: number;
  /** For a spring and a PID controller: 1 is the quickest that does not ring. */
  damping: number;
  /** In m/s. */
  maxSpeed: number;
}

export interface Mover {
  position: Vec;
  velocity: Vec;
  goal: Vec;
  /** The PID controller's sum of errors. */
  integral: Vec;
  /** The outputs of the low-pass filter's first two poles. */
  poles: [Vec, Vec];
}

export const moverAt = (at: Vec): Mover => ({
  position: at,
  velocity: ZERO,
  goal: at,
  integral: ZERO,
  poles: [at, at],
});
export const spring = (lag: number): Motion => ({ motion: 'spring', lag, damping: 1, maxSpeed: 60 });

/** Each gives the velocity for a short step `h`. */
const CONTROLLERS: Record<Motion['motion'], (mover: Mover, goal: Vec, motion: Motion, h: number) => Vec> = {
  proportional: (mover, goal, { lag }) => scaled(minus(goal, mover.position), 1 / lag),

  spring: (mover, goal, motion, h) => pushed(mover, minus(goal, mover.position), motion, h),

  pid(mover, goal, motion, h) {
    const error = minus(goal, mover.position);
    // Bounded, or a camera held back by its speed limit would wind up and fly past the goal.
    mover.integral = capped(plus(mover.integral, error, h / (4 * motion.lag)), 10 * motion.lag);
    return pushed(mover, plus(error, mover.integral), motion, h);
  },

  'low-pass'(mover, goal, { lag }, h) {
    const [first, second] = mover.poles;
    const rate = 3 / lag;
    mover.poles = [mix(first, goal, rate * h), mix(second, first, rate * h)];
    return scaled(minus(second, mover.position), rate);
  },
};

function pushed({ velocity }: Mover, stretch: Vec, { lag, damping }: Motion, h: number): Vec {
  const rate = 2 / lag;
  return plus(plus(velocity, stretch, rate * rate * h), velocity, -2 * damping * rate * h);
}

/**
 * Chases a goal through one frame. The goal is taken to have glided from where it last was. Holding it still for the
 * whole frame would make the lag depend on dt, and uneven frames would then show as jitter.
 */
export function chase(mover: Mover, goal: Vec, motion: Motion, dt: number): Vec {
  // Steps of a twentieth of the lag keep every controller stable, however long the frame.
  const steps = Math.ceil((20 * dt) / motion.lag);
  for (let i = 0; i < steps; i++) {
    const velocity = CONTROLLERS[motion.motion](mover, mix(mover.goal, goal, i / steps), motion, dt / steps);
    mover.velocity = capped(velocity, motion.maxSpeed);
    mover.position = plus(mover.position, mover.velocity, dt / steps);
  }
  // What is not in use stays ready, so that the motion can be changed while the camera moves.
  if (motion.motion !== 'low-pass') mover.poles = [mix(goal, mover.position, 1 / 3), mix(goal, mover.position, 2 / 3)];
  if (motion.motion !== 'pid') mover.integral = ZERO;
  mover.goal = goal;
  return mover.position;
}
