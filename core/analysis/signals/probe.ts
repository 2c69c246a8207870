import type { RaySample, Vec3 } from '../../../protocol/frame';
import { add, distance, dot, length, scale, subtract } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import { LONGEST_BOOM, type Sample } from './sample';

/** The game's own test of the boom in one frame: of its rays along the boom, the one that was blocked soonest. */
export interface Probe {
  ray: string;
  /** How far along the ray it was blocked, from 0 to 1. Absent when clear. */
  hit?: number;
  /** Metres from the camera to that spot: positive behind the camera, negative between it and its pivot. */
  gap?: number;
  material?: string;
}

/** A ray runs along the boom if it passes the camera within these metres, and this part of its way there. */
const PASSES_WITHIN = { meters: 0.3, share: 0.15 };
/** Metres. A boom hangs from the head, the shoulder or the feet, and not quite from the pivot that we know. */
const FROM_THE_PIVOT = 2;

const MESHES_REMEMBERED = 1000;

/** Absent when no ray runs along the boom. A character's rays to the ground, and whiskers, say nothing of it. */
export function probeOf(sample: Sample, space: SpaceConverter): Probe | undefined {
  let probe: Probe | undefined;
  for (const ray of sample.frame?.rays ?? []) {
    const [from, to] = [space.point(ray.from), space.point(ray.to)];
    const found = along(sample, ray, from, to, ray.hit) ?? along(sample, ray, to, from, ray.hit && 1 - ray.hit);
    if (found && (!probe || (found.gap ?? Infinity) < (probe.gap ?? Infinity))) probe = found;
  }
  const { probed } = sample.traits;
  if (probe?.material !== undefined && probed.size < MESHES_REMEMBERED) probed.add(probe.material);
  return probe;
}

function along(sample: Sample, ray: RaySample, start: Vec3, end: Vec3, hit: number | undefined): Probe | undefined {
  const { position, pivot, forward, step, target } = sample;
  const reach = distance(start, end);
  const direction = scale(subtract(end, start), 1 / reach);
  const toEye = dot(subtract(position, start), direction);
  const startsRight = pivot
    ? distance(start, pivot) < FROM_THE_PIVOT
    : forward !== undefined && dot(direction, forward) < 0 && toEye < LONGEST_BOOM;
  if (!(toEye > 0) || !startsRight) return undefined;
  const aside = distance(position, add(start, scale(direction, toEye)));
  // A ray may be cast before the camera's last move.
  if (aside > PASSES_WITHIN.meters + PASSES_WITHIN.share * toEye + length(step)) return undefined;
  if (hit === undefined || !Number.isFinite(hit) || ray.material === (target?.name ?? null)) return { ray: ray.name };
  return { ray: ray.name, hit, gap: hit * reach - toEye, material: ray.material };
}
