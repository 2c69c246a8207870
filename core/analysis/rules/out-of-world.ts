import type { Vec3 } from '../../../protocol/frame';
import { length } from '../../math/vector';
import type { Surface } from '../../model/level-part';
import type { World } from '../../model/world';
import type { RuleContext, ViewCheck, ViewRule } from '../rule';
import { Spell } from '../signals/episode';
import { solidAround } from '../signals/solids';
import { lasting, meters, quoted } from '../words/units';
import { PASSING_THROUGH } from './clipping';

type Context = RuleContext<'out-of-world'>;

/** Metres. A camera clamped to the bounds is on them, within rounding. */
const ON_THE_EDGE = 0.01;
/** Seconds between tests for being inside a solid. */
const SOLID_INTERVAL = 0.1;

export const outOfWorld: ViewRule<'out-of-world'> = (context) => {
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

function watchBounds({ limits, world, report, judged }: Context): ViewCheck {
  const spell = new Spell();
  return (sample) => {
    const bounds = world.box;
    if (!bounds) return;
    judged();
    const outside = distanceOutside(sample.position, bounds);
    if (!spell.lasts(sample, outside > ON_THE_EDGE, limits.seconds)) return;
    const { target } = sample;
    const followed = target && distanceOutside(target.position, bounds) > ON_THE_EDGE;
    report({
      start: spell.start,
      end: sample.time,
      size: outside,
      explain: (span) => ({
        message: `The camera was up to ${meters(outside)} outside the level's bounds ${lasting(span)}.`,
        cause: followed ? { kind: 'target', text: `It followed ${quoted(target.name)} out.` } : undefined,
        fix: 'Clamp the camera to the bounds, and cut to a safe place when it escapes.',
        evidence: ['distance'],
      }),
    });
  };
}

function watchSolids({ limits, world, report, judged }: Context): ViewCheck {
  const spell = new Spell();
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
    if (!spell.lasts(sample, solid !== undefined, seconds) || !solid) return;
    const name = quoted(solid.name);
    const how = movedIn ? 'It moved in, and nothing pushed it out.' : 'The shot began there.';
    report({
      start: spell.start,
      end: sample.time,
      size: 0,
      explain: (span) => ({
        message: `The camera was inside ${name} ${lasting(span)}.`,
        cause: { kind: 'inside-solid', text: how },
        fix: 'Sweep from the target to the camera after each move and cut: a ray that starts inside a solid hits nothing.',
        evidence: ['distance'],
      }),
    });
  };
}
