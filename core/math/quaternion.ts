import type { Quat, Vec3 } from '../../protocol/frame';
import { scale } from './vector';

export const DEGREES_PER_RADIAN = 180 / Math.PI;

export const conjugate = (q: Quat): Quat => [-q[0], -q[1], -q[2], q[3]];
export const norm = (q: Quat): number => Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);

/** NaN for the zero quaternion, which is no orientation. */
export function unit(q: Quat): Quat {
  const n = norm(q);
  return [q[0] / n, q[1] / n, q[2] / n, q[3] / n];
}

/** The rotation `b`, then `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
    a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

/** Written out, since the vectors in between would be most of its cost. */
export function rotate(q: Quat, v: Vec3): Vec3 {
  const x = (q[1] * v[2] - q[2] * v[1]) * 2;
  const y = (q[2] * v[0] - q[0] * v[2]) * 2;
  const z = (q[0] * v[1] - q[1] * v[0]) * 2;
  return [
    v[0] + x * q[3] + (q[1] * z - q[2] * y),
    v[1] + y * q[3] + (q[2] * x - q[0] * z),
    v[2] + z * q[3] + (q[0] * y - q[1] * x),
  ];
}

export function fromAxisAngle(axis: Vec3, radians: number): Quat {
  return [...scale(axis, Math.sin(radians / 2)), Math.cos(radians / 2)];
}

/** The shortest turn from one orientation to another, in radians. The signs and lengths of both do not matter. */
export function turnBetween(a: Quat, b: Quat): number {
  const [x, y, z, w] = multiply(conjugate(a), b);
  return 2 * Math.atan2(Math.sqrt(x * x + y * y + z * z), Math.abs(w));
}

/** The rotation that takes the x, y and z axes to these three, which are orthonormal and right-handed. */
export function fromBasis(x: Vec3, y: Vec3, z: Vec3): Quat {
  // Each row is the quaternion times one of its own components. The largest is the best conditioned.
  const rows: Quat[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  let best = 3;
  for (let i = 0; i < 3; i++) if (rows[i][i] > rows[best][best]) best = i;
  return unit(rows[best]);
}
