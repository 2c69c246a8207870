import type { Vector3 } from '../api';

export interface Point {
  x: number;
  y: number;
  z: number;
}

export const newPoint = (): Point => ({ x: 0, y: 0, z: 0 });

/** Affine 4×4 matrices in the order that all the engines use: column after column. Results go into `out`, so that a frame makes no garbage. */
export type Matrix = ArrayLike<number>;

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export class Pose {
  readonly position = { x: 0, y: 0, z: 0 };
  readonly rotation = { x: 0, y: 0, z: 0, w: 1 };
  readonly scale = { x: 1, y: 1, z: 1 };

  /** A mirror becomes a negative x scale. */
  set(m: Matrix): this {
    const { position, rotation, scale } = this;
    position.x = m[12];
    position.y = m[13];
    position.z = m[14];
    scale.x = Math.sqrt(dot(m, 0, 0)) * (determinant(m) < 0 ? -1 : 1);
    scale.y = Math.sqrt(dot(m, 4, 4));
    scale.z = Math.sqrt(dot(m, 8, 8));
    const x = 1 / (scale.x || 1);
    const y = 1 / (scale.y || 1);
    const z = 1 / (scale.z || 1);
    const xx = m[0] * x;
    const yy = m[5] * y;
    const zz = m[10] * z;
    // Each branch gives the quaternion times four of its largest component, which keeps the division exact.
    if (xx + yy + zz > 0) {
      unit(rotation, m[6] * y - m[9] * z, m[8] * z - m[2] * x, m[1] * x - m[4] * y, 1 + xx + yy + zz);
    } else if (xx > yy && xx > zz) {
      unit(rotation, 1 + xx - yy - zz, m[4] * y + m[1] * x, m[8] * z + m[2] * x, m[6] * y - m[9] * z);
    } else if (yy > zz) {
      unit(rotation, m[4] * y + m[1] * x, 1 - xx + yy - zz, m[9] * z + m[6] * y, m[8] * z - m[2] * x);
    } else {
      unit(rotation, m[8] * z + m[2] * x, m[9] * z + m[6] * y, 1 - xx - yy + zz, m[1] * x - m[4] * y);
    }
    return this;
  }
}

function unit(out: Pose['rotation'], x: number, y: number, z: number, w: number): void {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  out.x = x / length;
  out.y = y / length;
  out.z = z / length;
  out.w = w / length;
}

function dot(m: Matrix, a: number, b: number): number {
  return m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
}

export function determinant(m: Matrix): number {
  return m[0] * cofactor(m, 0, 0) + m[1] * cofactor(m, 0, 1) + m[2] * cofactor(m, 0, 2);
}

function cofactor(m: Matrix, column: number, row: number): number {
  const a = ((column + 1) % 3) * 4;
  const b = ((column + 2) % 3) * 4;
  return m[a + ((row + 1) % 3)] * m[b + ((row + 2) % 3)] - m[a + ((row + 2) % 3)] * m[b + ((row + 1) % 3)];
}

/** Whether its axes are off square by more than rounding, so that no `Pose` can stand for it. */
export function isSheared(m: Matrix): boolean {
  return isSkew(m, 0, 4) || isSkew(m, 0, 8) || isSkew(m, 4, 8);
}

function isSkew(m: Matrix, a: number, b: number): boolean {
  return dot(m, a, b) ** 2 > 1e-8 * dot(m, a, a) * dot(m, b, b);
}

/** `a` times the matrix that starts at `offset` in `b`. */
export function multiply(out: Float64Array, a: Matrix, b: Matrix, offset = 0): Float64Array {
  for (let i = 0; i < 16; i++) {
    const row = i & 3;
    const at = offset + i - row;
    out[i] = a[row] * b[at] + a[row + 4] * b[at + 1] + a[row + 8] * b[at + 2] + a[row + 12] * b[at + 3];
  }
  return out;
}

export function inverse(m: Matrix, out: Float64Array = new Float64Array(16)): Float64Array {
  out.set(IDENTITY);
  const whole = determinant(m);
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      out[column * 4 + row] = cofactor(m, row, column) / whole;
      out[12 + row] -= out[column * 4 + row] * m[12 + column];
    }
  }
  return out;
}

export function transform(out: Point, m: Matrix, { x, y, z }: Vector3): Point {
  out.x = m[0] * x + m[4] * y + m[8] * z + m[12];
  out.y = m[1] * x + m[5] * y + m[9] * z + m[13];
  out.z = m[2] * x + m[6] * y + m[10] * z + m[14];
  return out;
}

export function sameMatrix(a: Matrix, b: Matrix): boolean {
  for (let i = 0; i < 15; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function copy(out: Point, { x, y, z }: Vector3): Point {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

/** Adds `times` the way from one point to another. */
export function addStep(out: Point, from: Vector3, to: Vector3, times = 1): Point {
  out.x += (to.x - from.x) * times;
  out.y += (to.y - from.y) * times;
  out.z += (to.z - from.z) * times;
  return out;
}

export const ORIGIN: Vector3 = newPoint();

export function distance(a: Vector3, b: Vector3): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}
