import { distance, length } from '../../math/vector';
import type { Surface } from '../../model/level-part';
import type { World } from '../../model/world';
import { causeOfCrossing, causeOfCut, causeOfCutTarget } from '../causes/level';
import { Episode } from '../signals/episode';
import { cutBy, nearCorner } from '../signals/near-plane';
import { probeOf } from '../signals/probe';
import type { Sample } from '../signals/sample';
import { blocksCameraOf, FreeSpace, hasWayRound, isBoomBlocked, solidAround, travelled } from '../signals/solids';
import type { ViewCheck } from '../signals/view';
import type { Context, ViewDetector } from './detector';

/** Seconds for which being inside a solid still counts as passing through it. After that it is out of the world. */
export const PASSING_THROUGH = 1.5;
/** On its way through a wall a camera first cuts it for some frames, and those must not outvote the crossing. */
const VOTES = { through: 20, cut: 1 };
/** A camera that has slid along a surface for this many times the depth is no longer on its way through. */
const SLID_ALONG = 20;
/** A third-person camera has the centre of its target within this many times the distance to it from its axis. */
const LOOKS_AT_IT = 0.9;

/** Seconds of looking out from within its target, after which a camera was on its way into first person. */
const SETTLES_IN = 1;

export const clipping: ViewDetector<'clipping'> = (context) => {
  const checkLevel = watchLevel(context);
  const checkTarget = watchTarget(context);
  return (sample, shot) => {
    if (!context.world.level.isEmpty) checkLevel(sample, shot);
    checkTarget(sample, shot);
  };
};

/** Whether its ray has hit, and it is on the near side of that surface. */
function isHeldAtHit(sample: Sample, { level, space }: World): boolean {
  const { pivot } = sample;
  return pivot !== undefined && probeOf(sample, space)?.hit !== undefined && !isBoomBlocked(sample, pivot, level);
}

function watchLevel({ limits, world, report, judged }: Context<'clipping'>): ViewCheck {
  const { level } = world;
  const free = new FreeSpace(level);
  let enteredAt = -Infinity;
  /** The latest sample whose eye was not just touching a surface, where it is on neither side. */
  let clear: Sample | undefined;

  /** A line between two frames may cut a corner, and a boom that snaps past a pillar is never seen inside it. */
  const crossingOf = (sample: Sample, before: Sample, from: Sample): Surface | undefined => {
    const surface = level.between(from.position, sample.position, blocksCameraOf(sample));
    if (!surface || solidAround(sample, level)) return surface;
    const slidAlong = [before, sample].every((each) => isHeldAtHit(each, world));
    return travelled(sample, before) && !slidAlong && !hasWayRound(from.position, from.step, sample, level)
      ? surface
      : undefined;
  };

  return (sample, shot) => {
    judged();
    const { time, position } = sample;
    const before = shot[shot.length - 2];
    const corner = nearCorner(sample, world.space);
    const cornerReach = corner ? length(corner) : 0;
    const inside = time - enteredAt < PASSING_THROUGH ? solidAround(sample, level) : undefined;
    if (!inside) enteredAt = -Infinity;
    const from = before && clear;
    const isTight = free.isTight(position, Math.max(cornerReach, from ? distance(from.position, position) : 0));
    const touches = isTight && level.clearance(position, 2 * limits.depth) <= limits.depth;
    if (!touches) clear = sample;
    else if (
      from &&
      (!travelled(sample, before) ||
        distance(from.position, position) > SLID_ALONG * limits.depth + length(sample.step))
    )
      clear = undefined;
    if (!inside && !isTight) return;
    const crossed = from && !touches ? crossingOf(sample, before, from) : undefined;
    if (crossed && !inside) enteredAt = time;
    const through = crossed ?? inside;
    const cut = !through && corner && free.isTight(position, cornerReach) && cutBy(sample, corner, limits.depth, level);
    const mesh = (through || cut || undefined)?.name;
    if (mesh === undefined) return;
    // On its way back out, it crosses the surface again for no fault.
    const isBehind = through && (inside || !sample.pivot || isBoomBlocked(sample, sample.pivot, level));
    report({
      start: crossed ? before.time : time,
      end: time,
      size: crossed ? 1 : 0,
      symptom: crossed ? { form: 'through', mesh, time } : { form: 'near plane', mesh },
      cause:
        cut && corner
          ? causeOfCut(sample, before, corner, mesh, world)
          : causeOfCrossing(sample, before, cornerReach, world),
      votes: isBehind ? VOTES.through : VOTES.cut,
      mesh,
    });
  };
}

/** A first-person or cockpit camera lives inside its target. Only one that came from outside, looking at it, is too close. */
function watchTarget({ limits, world, report, judged }: Context<'clipping'>): ViewCheck {
  let cameFromOutside = false;
  /** Of one stay near the target. */
  let visit = { settledIn: false };
  const looksOut = new Episode();
  return (sample, shot) => {
    const { target, time } = sample;
    const corner = target?.radius && nearCorner(sample, world.space);
    if (!corner || !target.local || !target.radius) return;
    judged();
    const [x, y, z] = target.local;
    const isClear = target.distance > target.radius + length(corner);
    const before = shot[shot.length - 2];
    cameFromOutside = !sample.blending && (isClear || (cameFromOutside && travelled(sample, before ?? sample)));
    if (isClear && visit.settledIn) visit = { settledIn: false };
    const looksAtIt = z < 0 && Math.hypot(x, y) < LOOKS_AT_IT * target.distance;
    visit.settledIn ||= looksOut.lasts(sample, !isClear && !looksAtIt && !sample.lookAt, SETTLES_IN);
    if (!cameFromOutside || isClear || !looksAtIt) return;
    const gap = length([Math.max(0, Math.abs(x) - corner[0]), Math.max(0, Math.abs(y) - corner[1]), z - corner[2]]);
    const depth = target.radius - gap;
    if (depth < limits.depth) return;
    report({
      start: time,
      end: time,
      size: depth / (1 + depth),
      symptom: { form: 'target', target: target.name, distance: depth },
      cause: causeOfCutTarget(target, corner, visit),
      key: 'target',
    });
  };
}
