import type { Vec3 } from '../../protocol/frame';

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec3, by: number): Vec3 => [a[0] * by, a[1] * by, a[2] * by];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vec3): number => Math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
export const lerp = (a: Vec3, b: Vec3, t: number): Vec3 => add(a, scale(subtract(b, a), t));
export const allFinite = (numbers: readonly number[]): boolean => numbers.every(Number.isFinite);

/** Written out, since analysis calls it dozens of times a frame and a vector in between would double its cost. */
export function distance(a: Vec3, b: Vec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** From `a` times `by` to `b`. It tells how two steps of different frames differ, with no vector in between. */
export function distanceScaled(a: Vec3, by: number, b: Vec3): number {
  const x = a[0] * by - b[0];
  const y = a[1] * by - b[1];
  const z = a[2] * by - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The zero vector stays zero. */
export function normalize(a: Vec3): Vec3 {
  return scale(a, 1 / (length(a) || 1));
}

/** In radians, and exact for small angles too. */
export function angleBetween(a: Vec3, b: Vec3): number {
  return Math.atan2(length(cross(a, b)), dot(a, b));
}

export function isFinitePoint(v: Vec3 | undefined): v is Vec3 {
  return v !== undefined && Number.isFinite(v[0] + v[1] + v[2]);
}
