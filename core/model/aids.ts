import type { AidSample, Frame, Vec3 } from '../../protocol/frame';
import type { AidMessage, AidPoint } from '../../protocol/messages';
import { entry } from '../maps';
import { add } from '../math/vector';

/** A point with less than this share of the heaviest one's weight has no say that could be seen. */
const FAINTEST = 0.01;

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

export function actsOn(aid: AidMessage | undefined, camera: string): boolean {
  return (aid?.steers ?? camera) === camera;
}

/** A declared aid's points, where they are in this frame. */
export function placedPoints({ points }: AidMessage, { origin }: AidEffect): AidPoint[] {
  if (!origin.some(Boolean)) return points;
  return points.map((point) => ({
    ...point,
    position: add(origin, point.position),
    camera: point.camera && add(origin, point.camera),
  }));
}

/** The points that have a weight to speak of, with it, the heaviest first. */
export function heaviestFirst({ weights }: AidEffect): [point: number, weight: number][] {
  const sorted = [...weights].filter(([, weight]) => weight > 0).sort((a, b) => b[1] - a[1]);
  return sorted.filter(([, weight]) => weight >= FAINTEST * sorted[0][1]);
}

export function netForce({ forces }: AidEffect): Vec3 {
  return forces.map(({ force }) => force).reduce(add, [0, 0, 0]);
}
