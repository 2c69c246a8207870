import type { Quaternion as Rotation } from 'camscope/agent';
import { Euler, Quaternion } from 'three';
import { flat, minus, size, type Vec, vec } from './vector';

export type { Rotation };

/** Angles are radians. Yaw 0 faces north (-z) and grows to the left; pitch grows upward. */
export const DEGREE = Math.PI / 180;

export const yawOf = (direction: Vec): number => Math.atan2(-direction.x, -direction.z);
export const pitchOf = (direction: Vec): number => Math.atan2(direction.y, size(flat(direction)));

/** The same angle, between -180° and 180°. Every difference of two yaws goes through this. */
export const wrapped = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle));

export function heading(yaw: number, pitch = 0): Vec {
  return vec(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch));
}

export function rotationOf(yaw: number, pitch: number, roll = 0): Rotation {
  const { x, y, z, w } = new Quaternion().setFromEuler(new Euler(pitch, yaw, roll, 'YXZ'));
  return { x, y, z, w };
}

/** Faces a point, with a level horizon. */
export function facing(from: Vec, point: Vec): Rotation {
  const direction = minus(point, from);
  return rotationOf(yawOf(direction), pitchOf(direction));
}

export function forwardOf({ x, y, z, w }: Rotation): Vec {
  return vec(-2 * (x * z + w * y), 2 * (w * x - y * z), 2 * (x * x + y * y) - 1);
}
