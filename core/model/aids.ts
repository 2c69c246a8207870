import type { AidSample, Frame, Vec3 } from '../../protocol/frame';
import { entry } from '../maps';
import { add } from '../math/vector';

/** What one navigation aid does in one frame, in the game's space. */
export interface AidEffect {
  /** Each force, and the place that it acts on, if that was given. */
  forces: { force: Vec3; position?: Vec3 }[];
  /** By the number of the point. */
  weights: Map<number, number>;
  /** Where its points are measured from. */
  origin: Vec3;
}

function addRow(effect: AidEffect, { position, force, point = 0, weight, origin }: AidSample): void {
  if (force) effect.forces.push({ force, position });
  if (weight !== undefined) effect.weights.set(point, weight);
  if (origin) effect.origin = origin;
}

export const noEffect = (): AidEffect => ({ forces: [], weights: new Map(), origin: [0, 0, 0] });

/** Gathers a frame's rows by their aid. */
export function aidEffects(frame: Frame | undefined): Map<string, AidEffect> {
  const effects = new Map<string, AidEffect>();
  for (const row of frame?.aids ?? []) addRow(entry(effects, row.name, noEffect), row);
  return effects;
}

export function netForce({ forces }: AidEffect): Vec3 {
  return forces.map(({ force }) => force).reduce(add, [0, 0, 0]);
}
