import type { Vec3 } from '../../../protocol/frame';
import { length } from '../../math/vector';
import type { Surface } from '../../model/level-part';
import type { World } from '../../model/world';
import { probeOff } from '../causes/level';
import { Episode } from '../signals/episode';
import { probeOf } from '../signals/probe';
import { solidAround } from '../signals/solids';
import type { ViewCheck } from '../signals/view';
import { PASSING_THROUGH } from './clipping';
import type { Context, ViewDetector } from './detector';

/** Metres. A camera clamped to the bounds is on them, within rounding. */
const ON_THE_EDGE = 0.01;
/** Seconds between tests for being inside a solid. */
const SOLID_INTERVAL = 0.1;

export const outOfWorld: ViewDetector<'out-of-world'> = (context) => {
  const checkBounds = watchBounds(context);
  const checkSolids = watchSolids(context);
  return (sample, shot) => {
    checkBounds(sample, shot);
    if (!context.world.level.isEmpty) checkSolids(sample, shot);
  };
};

function distanceOutside(point: Vec3, { min, max }: NonNullable<World['box']>): number {
  const past = (axis: number): number => Math.max(0, min[axis] - point[axis], point[axis] - max[axis]);
  return length([past(0), past(1), past(2)]);
}

function watchBounds({ limits, world, report, judged }: Context<'out-of-world'>): ViewCheck {
  const episode = new Episode();
  return (sample) => {
    const bounds = world.box;
    if (!bounds) return;
    judged();
    const outside = distanceOutside(sample.position, bounds);
    if (!episode.lasts(sample, outside > ON_THE_EDGE, limits.seconds)) return;
    const { target } = sample;
    const followed = target && distanceOutside(target.position, bounds) > ON_THE_EDGE;
    report({
      start: episode.start,
      end: sample.time,
      size: outside,
      symptom: { distance: outside },
      cause: followed ? { kind: 'target', target: target.name } : undefined,
    });
  };
}

function watchSolids({ limits, world, report, judged }: Context<'out-of-world'>): ViewCheck {
  const episode = new Episode();
  let solid: Surface | undefined;
  let testedAt = -Infinity;
  let movedIn = false;
  return (sample) => {
    judged();
    if (sample.dt === 0 || sample.time - testedAt >= SOLID_INTERVAL) {
      if (!solid) movedIn = sample.dt > 0;
      solid = solidAround(sample, world.level);
      testedAt = sample.time;
    }
    const seconds = movedIn ? Math.max(PASSING_THROUGH, limits.seconds) : limits.seconds;
    if (!episode.lasts(sample, solid !== undefined, seconds) || !solid) return;
    report({
      start: episode.start,
      end: sample.time,
      size: 0,
      symptom: { mesh: solid.name },
      cause: (movedIn && !probeOf(sample, world.space) && probeOff(sample)) || { kind: 'inside-solid', movedIn },
      votes: 1,
      mesh: solid.name,
    });
  };
}
