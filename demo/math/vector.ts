import type { Vector3 } from 'camscope/agent';

/** Plain and immutable, so that a state made of them can be cloned. Metres, with y up. */
export type Vec = Vector3;

export const vec = (x: number, y: number, z: number): Vec => ({ x, y, z });
export const ZERO = vec(0, 0, 0);

export const plus = (a: Vec, b: Vec, times = 1): Vec => vec(a.x + b.x * times, a.y + b.y * times, a.z + b.z * times);
export const minus = (a: Vec, b: Vec): Vec => plus(a, b, -1);
export const scaled = (a: Vec, by: number): Vec => plus(ZERO, a, by);
export const mix = (a: Vec, b: Vec, weight: number): Vec => plus(a, minus(b, a), weight);
export const raised = (a: Vec, by: number): Vec => vec(a.x, a.y + by, a.z);
export const flat = (a: Vec): Vec => vec(a.x, 0, a.z);
export const size = (a: Vec): number => Math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
export const gap = (a: Vec, b: Vec): number => size(minus(a, b));
export const capped = (a: Vec, most: number): Vec => (size(a) > most ? scaled(a, most / size(a)) : a);

/** The zero vector has no direction, and stays zero. */
export const direction = (a: Vec): Vec => scaled(a, 1 / (size(a) || 1));
export const toArray = ({ x, y, z }: Vec): [number, number, number] => [x, y, z];
