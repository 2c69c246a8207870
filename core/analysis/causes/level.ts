import type { Vec3 } from '../../../protocol/frame';
import { length, scale } from '../../math/vector';
import type { World } from '../../model/world';
import { cutBy } from '../signals/near-plane';
import { type Probe, probeOf } from '../signals/probe';
import { isFlat, type Sample, type Subject } from '../signals/sample';
import type { Traits } from '../signals/traits';
import type { CauseOf, Diagnosis } from './kinds';

/** Why the level came into the picture, or between the camera and its target. */

/** Metres. Most games get by with a near plane of 0.1 m, so one of half as much again can be lowered. */
const USUAL_NEAR = 0.1;
const LARGE_NEAR = 1.5 * USUAL_NEAR;
/** Metres from the target's surface. A camera that is no nearer than this is not too close. */
const ARMS_LENGTH = 0.5;
/** Metres. A sphere of a larger radius does not fit through a door. */
const WIDEST_PROBE = 0.6;
/** m/s inward, from which a boom is coming in. */
const COMING_IN = 0.05;
/** A camera that sits at its ray's hit keeps its gap from it, within this part of what the boom does. */
const KEEPS_GAP = 0.1;

const NO_COLLISION = { kind: 'no-collision' } as const;

/** It stands only if the camera does not react to the level later either. */
function unlessItReacts<Other>(traits: Traits, other: Other): () => typeof NO_COLLISION | Other {
  return () => (traits.avoidsLevel ? other : NO_COLLISION);
}

/** A camera that hangs from nothing has no boom to shorten, so there is no telling what was meant to keep it clear. */
function unprobed(sample: Sample): Diagnosis<'clipping'> {
  const { pivot, parent, traits } = sample;
  return pivot || parent ? unlessItReacts(traits, probeOff(sample)) : undefined;
}

/** For a frame with no ray along the boom, of a camera that has lately had one in every frame. */
export function probeOff({ traits, boom }: Sample): { kind: 'probe-off'; boom: number } | undefined {
  return traits.probesSteadily && boom !== undefined ? { kind: 'probe-off', boom } : undefined;
}

function ifItEasesIn(traits: Traits, ray: string): Diagnosis<'clipping'> {
  return () => (traits.easesIn ? { kind: 'slow-pull-in', ray } : undefined);
}

/** Whether the ray has hit, and the boom is still on its way in and not yet where that sends it. */
function isLate(sample: Sample, before: Sample | undefined, probe: Probe, { space }: World): boolean {
  if (probe.gap === undefined || !before?.boom || !sample.boom) return false;
  const shortened = before.boom - sample.boom;
  const gapChange = probe.gap - (probeOf(before, space)?.gap ?? Infinity);
  const late = shortened > COMING_IN * sample.dt && Math.abs(gapChange) > KEEPS_GAP * shortened;
  sample.traits.easesIn ||= late;
  return late;
}

/** For an eye that is inside a surface, or has gone through one. */
export function causeOfCrossing(
  sample: Sample,
  before: Sample | undefined,
  cornerReach: number,
  world: World,
): Diagnosis<'clipping'> {
  const probe = probeOf(sample, world.space);
  if (!probe) return unprobed(sample);
  // The frame of the crossing may come before the boom has begun to answer.
  if (isLate(sample, before, probe, world) || probe.hit !== undefined) return ifItEasesIn(sample.traits, probe.ray);
  const wasBlocked = before && probeOf(before, world.space)?.hit !== undefined;
  return wasBlocked || (sample.traits.avoidsLevel && isLettingOut(sample))
    ? { kind: 'collision', ray: probe.ray }
    : { kind: 'probe-misses', cornerReach };
}

const isLettingOut = ({ dolly, step, input }: Sample): boolean => dolly > length(step) / 2 && !input.wheeled;

/** For a near plane that cuts a surface which the eye is clear of. */
export function causeOfCut(
  sample: Sample,
  before: Sample | undefined,
  corner: Vec3,
  mesh: string,
  world: World,
): Diagnosis<'clipping'> {
  const probe = probeOf(sample, world.space);
  const [near, cornerReach] = [-corner[2], length(corner)];
  const fits = (smaller: number): boolean => !cutBy(sample, scale(corner, smaller / near), 0, world.level);
  const nearThatFits = near > LARGE_NEAR && fits(USUAL_NEAR) ? USUAL_NEAR : undefined;
  if (nearThatFits || (near > LARGE_NEAR && cornerReach > WIDEST_PROBE))
    return { kind: 'near-plane', near, nearThatFits, cornerReach };
  if (!probe) return unprobed(sample);
  if (isLate(sample, before, probe, world)) return { kind: 'slow-pull-in', ray: probe.ray };
  const { probed } = sample.traits;
  // A ray that is clear here, and hits this mesh elsewhere, is only too thin.
  return () => ({
    kind: probe.hit !== undefined || probed.has(mesh) ? 'probe-too-small' : 'probe-misses',
    cornerReach,
  });
}

/** For a near plane that cuts the target's sphere. `visit` learns later whether the camera was on its way inside. */
export function causeOfCutTarget(
  { distance, radius = 0 }: Subject,
  corner: Vec3,
  visit: { settledIn: boolean },
): Diagnosis<'clipping'> {
  const [near, cornerReach] = [-corner[2], length(corner)];
  const isNearPlanes = near > LARGE_NEAR && distance > radius + ARMS_LENGTH;
  const cause: CauseOf<'clipping'> = isNearPlanes
    ? { kind: 'near-plane', near, nearThatFits: USUAL_NEAR, cornerReach }
    : { kind: 'too-close', targetDistance: distance };
  return () => (visit.settledIn ? { kind: 'first-person' } : cause);
}

export function causeOfHiding(sample: Sample, before: Sample | undefined, world: World): Diagnosis<'occluded'> {
  const { blocker, raysDisagree } = sample.sight ?? {};
  if (blocker === undefined) return undefined;
  if (raysDisagree) return { kind: 'rays-miss', blocker };
  const probe = probeOf(sample, world.space);
  if (probe && isLate(sample, before, probe, world)) return { kind: 'slow-pull-in', ray: probe.ray };
  const inTheWay: CauseOf<'occluded'> = { kind: 'geometry', blocker };
  return probe || isFlat(sample) ? inTheWay : unlessItReacts(sample.traits, inTheWay);
}
