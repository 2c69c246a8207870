import type { Vec3 } from '../../../protocol/frame';
import { distance, length } from '../../math/vector';
import { isBodyOf, type Level } from '../../model/level';
import type { Surface } from '../../model/level-part';
import { SPARSE } from '../jump';
import type { Sample } from './sample';

/** Metres of free space that are looked for beyond what is needed. More makes each search dearer, and rarer. */
const LOOK_AHEAD = 2;

export const blocksCameraOf =
  (sample: Sample) =>
  (surface: Surface): boolean =>
    surface.blocksCamera && !isBodyOf(surface, sample.target);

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
  const expected = before.dt > 0 ? (length(before.step) / before.dt) * sample.dt : Infinity;
  return sample.dt > 0 && sample.dt < SPARSE && length(sample.step) < 0.15 + 3 * expected;
}
