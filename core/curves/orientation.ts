import type { Quat, Vec3 } from '../../protocol/frame';
import { conjugate, fromAxisAngle, multiply, unit } from '../math/quaternion';
import { add, length, normalize, scale } from '../math/vector';

/** `q` or its negative, which is the same orientation: whichever is the short way from `neighbour`. */
export function beside(neighbour: Quat, q: Quat): Quat {
  const agreement = q[0] * neighbour[0] + q[1] * neighbour[1] + q[2] * neighbour[2] + q[3] * neighbour[3];
  return agreement < 0 ? [-q[0], -q[1], -q[2], -q[3]] : q;
}

/** The turn from `a` to `b` in `a`'s own axes, as an axis times an angle. */
export function turn(a: Quat, b: Quat): Vec3 {
  const [x, y, z, w] = multiply(conjugate(a), b);
  return scale(normalize([x, y, z]), 2 * Math.atan2(length([x, y, z]), w));
}

export const turned = (q: Quat, by: Vec3): Quat => multiply(q, fromAxisAngle(normalize(by), length(by)));
const alongArc = (a: Quat, b: Quat, t: number): Quat => turned(a, scale(turn(a, b), t));

/** Along the shortest arc, a little faster in the middle. Like the others, it takes unit quaternions. */
export function nlerp(a: Quat, b: Quat, t: number): Quat {
  const near = beside(a, b);
  const mixed = (i: number): number => a[i] + (near[i] - a[i]) * t;
  return unit([mixed(0), mixed(1), mixed(2), mixed(3)]);
}

/** Along the shortest arc, at even speed. */
export function slerp(a: Quat, b: Quat, t: number): Quat {
  return alongArc(a, beside(a, b), t);
}

/** From `a` to `b`, with no corner at either when the keys are played in a row. At an end, repeat the key. */
export function squad(before: Quat, a: Quat, b: Quat, after: Quat, t: number): Quat {
  const near = beside(a, b);
  const control = (previous: Quat, key: Quat, next: Quat): Quat =>
    turned(key, scale(add(turn(key, beside(key, previous)), turn(key, beside(key, next))), -1 / 4));
  // The inner arcs keep their signs: choosing the short way afresh for each t would tear the curve.
  const inner = alongArc(control(before, a, near), control(a, near, after), t);
  return alongArc(alongArc(a, near, t), inner, 2 * t * (1 - t));
}
