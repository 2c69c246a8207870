import type { Vec3 } from '../../../protocol/frame';
import { add, angleBetween, cross, distance, length, lerp, normalize, scale, subtract } from '../../math/vector';
import { isBodyOf, type Level } from '../../model/level';
import type { Surface } from '../../model/level-part';
import { type Sample, SPARSE } from './sample';

/** Metres of free space that are looked for beyond what is needed. More makes each search dearer, and rarer. */
const LOOK_AHEAD = 2;
/** Directions in which a way round a corner is looked for, and its depth, as a part of the step, for each radian turned. */
const BEND = { directions: 8, perRadian: 2 };
/** Metres that a boom keeps between the camera and a surface, at most. */
const SKIN = 0.6;
/** A step is travel up to this many times the one before, and these metres more: a start from rest at a sprint. */
const TRAVEL = { times: 3, meters: 0.15 };

export const blocksCameraOf =
  (sample: Sample) =>
  (surface: Surface): boolean =>
    surface.blocksCamera && !isBodyOf(surface, sample.target);

/** Whether the level stands between a camera and what it hangs from. */
export const isBoomBlocked = (sample: Sample, pivot: Vec3, level: Level): boolean =>
  level.between(pivot, sample.position, blocksCameraOf(sample)) !== undefined;

/** How far behind the camera a surface may be, along a boom of this length, and still be what holds it in. */
export const skinBehind = (position: Vec3, pivot: Vec3, boom: number): Vec3 =>
  add(position, scale(subtract(position, pivot), SKIN / boom));

/** Remembers a ball of empty space, so that most frames need no search of the level at all. */
export class FreeSpace {
  private centre: Vec3 = [0, 0, 0];
  private radius = -1;
  private revision = -1;

  constructor(private readonly level: Level) {}

  /** Whether any surface may be within `reach` of a point. */
  isTight(at: Vec3, reach: number): boolean {
    const { level } = this;
    if (level.hasMoverWithin(at, reach)) return true;
    const moved = distance(at, this.centre);
    const isCurrent = this.revision === level.revision;
    if (isCurrent && moved + reach < this.radius) return false;
    if (isCurrent && this.radius + moved < reach) return true;
    this.centre = at;
    this.radius = level.clearance(at, reach + LOOK_AHEAD);
    this.revision = level.revision;
    return this.radius <= reach;
  }
}

/**
 * The solid that the camera is inside. A room may be modelled as a plain box, so one that holds the target too is none.
 */
export function solidAround(sample: Sample, level: Level): Surface | undefined {
  const solid = level.solidAround(sample.position, blocksCameraOf(sample));
  const { target } = sample;
  if (!solid || !target) return solid;
  return level.solidAround(target.position, (surface) => surface.name === solid.name) ? undefined : solid;
}

/** Whether the camera travelled its last step, and did not jump it or take it between sparse samples. */
export function travelled(sample: Sample, before: Sample): boolean {
  const goesOn = (step: number, last: number): boolean =>
    before.dt === 0 || Math.abs(step) < TRAVEL.meters + (TRAVEL.times * Math.abs(last) * sample.dt) / before.dt;
  const isSnap = sample.pivot !== undefined && !goesOn(sample.dolly, before.dolly);
  return sample.dt > 0 && sample.dt < SPARSE && goesOn(length(sample.step), length(before.step)) && !isSnap;
}

/**
 * Whether the camera could have gone round what lies between two places. Its path bends no more than its change of
 * direction allows, and by the length of the step at most.
 */
export function hasWayRound(from: Vec3, heading: Vec3, to: Sample, level: Level): boolean {
  const way = subtract(to.position, from);
  const side = normalize(cross(way, Math.abs(way[1]) > Math.hypot(way[0], way[2]) ? [1, 0, 0] : [0, 1, 0]));
  const other = normalize(cross(way, side));
  const depth = length(way) * Math.min(1, BEND.perRadian * angleBetween(heading, way));
  const counts = blocksCameraOf(to);
  return Array.from({ length: BEND.directions }, (_, i) => (2 * Math.PI * i) / BEND.directions).some((angle) => {
    const aside = add(scale(side, depth * Math.cos(angle)), scale(other, depth * Math.sin(angle)));
    const [near, far] = [add(from, aside), add(to.position, aside)];
    const isClear = (bend: Vec3): boolean =>
      !level.between(from, bend, counts) && !level.between(bend, to.position, counts);
    return [lerp(near, far, 1 / 2), near, far].some(isClear);
  });
}
