import { add, scale } from '../../../../../core/math/vector';
import { aimed, around, BOOM, CLOCKS, HOME, lookAt } from '../models';

export const DOWN_THE_BOOM = lookAt(BOOM, [0, 0, 0]);
export const travel = (run, speed = run.between(3, 9)) => {
  const velocity = around([0, 0, 0], run.pick(90, 0, run.between(0, 360)), speed, 0);
  return (time) => add(HOME, scale(velocity, time));
};
export const viewOf = (run) => run.pick(aimed, (position, subject) => ({ position, rotation: DOWN_THE_BOOM, subject }));

/** Gives true once, in the first frame after `time`. */
export function once(time) {
  let done = false;
  return (now) => {
    const first = !done && now > time;
    done ||= first;
    return first;
  };
}

/**
 * Its findings must lie within `within`, be the only ones, and be one problem. `clocks` are those under which the fault
 * shows, and `most` is how many times it may.
 */
export const fault = (rule, within, make, cause?, clocks = CLOCKS, most = 1) => ({
  rule,
  within,
  make,
  cause,
  clocks,
  most,
});
export const STEADY = CLOCKS.filter((clock) => clock !== 'hitches');
