import type { Vec3 } from '../../../../protocol/frame';
import { sum } from '../../../math/statistics';
import { add, dot, lerp, scale, subtract } from '../../../math/vector';
import type { GoalOf } from '../../signals/channels';
import { type Sample, ZERO } from '../../signals/sample';

/** The part of the camera's acceleration that a spring must account for. */
const FITS = 0.97;
const FEWEST_FRAMES = 12;
/** Below this damping ratio a spring overshoots by a quarter or more. */
const RINGS = 0.4;
/** The squared cosine between stretch and velocity from which the two cannot be told apart. */
const TOO_ALIKE = 0.9;

/**
 * The damping ratio of the spring that moves the camera as it did, if one does and it rings. Uneven frames strike a spring
 * again and again, so that its swings do not die down evenly, but it obeys its equation all the same.
 */
export function fitRingingSpring(samples: Sample[], goalOf: GoalOf): number | undefined {
  const rows: [stretch: Vec3, velocity: Vec3, acceleration: Vec3][] = [];
  for (const [i, after] of samples.entries()) {
    const at = samples[i - 1];
    const [goal, nextGoal] = [at && goalOf(at), goalOf(after)];
    if (!goal || !nextGoal || at.dt === 0) continue;
    const [into, outOf] = [scale(at.step, 1 / at.dt), scale(after.step, 1 / after.dt)];
    const span = at.dt + after.dt;
    const stretch = subtract(lerp(goal, nextGoal, after.dt / span), at.position);
    rows.push([stretch, lerp(outOf, into, after.dt / span), scale(subtract(outOf, into), 2 / span)]);
  }
  if (rows.length < FEWEST_FRAMES) return undefined;
  // Taking the means away takes the camera's offset from its goal with them.
  const [x, v, a] = [0, 1, 2].map((column) => {
    const values = rows.map((row) => row[column]);
    const mean = scale(values.reduce(add, ZERO), 1 / values.length);
    return values.map((value) => subtract(value, mean));
  });
  const product = (p: Vec3[], q: Vec3[]): number => sum(p.map((value, i) => dot(value, q[i])));
  const [xx, xv, vv, xa, va] = [product(x, x), product(x, v), product(v, v), product(x, a), product(v, a)];
  if (!(xv * xv < TOO_ALIKE * xx * vv)) return undefined;
  const stiffness = (xa * vv - va * xv) / (xx * vv - xv * xv);
  const damping = (xa * xv - va * xx) / (xx * vv - xv * xv);
  const ratio = damping / (2 * Math.sqrt(stiffness));
  const fits = stiffness * xa - damping * va > FITS * product(a, a);
  return fits && ratio > 0 && ratio < RINGS ? ratio : undefined;
}
