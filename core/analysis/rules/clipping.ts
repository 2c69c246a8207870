import type { Vec3 } from '../../../protocol/frame';
import { rotate } from '../../math/quaternion';
import { isPositive } from '../../math/scalar';
import { add, length } from '../../math/vector';
import type { Level } from '../../model/level';
import type { Surface } from '../../model/level-part';
import type { SpaceConverter } from '../../space';
import { rayEvent } from '../blame';
import type { Cause } from '../finding';
import type { RuleContext, ViewCheck, ViewRule } from '../rule';
import { type Sample, viewHeight } from '../signals/sample';
import { blocksCameraOf, FreeSpace, solidAround, travelled } from '../signals/solids';
import { lasting, meters, moment, quoted } from '../words/units';

type Context = RuleContext<'clipping'>;

/** Seconds for which being inside a solid still counts as passing through it. After that it is out of the world. */
export const PASSING_THROUGH = 1.5;

export const clipping: ViewRule<'clipping'> = (context) => {
  const checkLevel = watchLevel(context);
  const checkTarget = watchTarget(context);
  return (sample, shot) => {
    if (!context.world.level.isEmpty) checkLevel(sample, shot);
    checkTarget(sample, shot);
  };
};

/** The top right corner of the near plane in the camera's axes, drawn in by `inset`. With no aspect it is square. */
function nearCorner({ camera, rotation }: Sample, inset: number, space: SpaceConverter): Vec3 | undefined {
  // An orthographic near plane is as large as the view, and often under the ground by design.
  if (!rotation || !isPositive(camera.near) || isPositive(camera.orthoHeight)) return undefined;
  const near = Math.max(0, space.meters(camera.near) - inset);
  const half = (viewHeight(camera, near, space) ?? 0) / 2;
  return [half * (isPositive(camera.aspect) ? camera.aspect : 1), half, -near];
}

/** A surface that cuts the near plane, or lies between it and the eye. */
function cutBy(sample: Sample, [x, y, z]: Vec3, level: Level): Surface | undefined {
  const { position, rotation = [0, 0, 0, 1] } = sample;
  const corner = (right: number, up: number): Vec3 => add(position, rotate(rotation, [right * x, up * y, z]));
  const corners = [corner(1, 1), corner(-1, 1), corner(-1, -1), corner(1, -1)];
  const counts = blocksCameraOf(sample);
  for (const [i, from] of corners.entries()) {
    const surface =
      level.between(position, from, counts) ??
      level.between(from, corners[(i + 1) % 4], counts) ??
      (i < 2 ? level.between(from, corners[i + 2], counts) : undefined);
    if (surface) return surface;
  }
  return undefined;
}

function watchLevel({ limits, world, report, judged }: Context): ViewCheck {
  const { level } = world;
  const free = new FreeSpace(level);
  let enteredAt = -Infinity;
  return (sample, shot) => {
    judged();
    const { time, position } = sample;
    const before = shot[shot.length - 2];
    const corner = nearCorner(sample, limits.depth, world.space);
    const nearReach = corner ? length(corner) : 0;
    const passing = time - enteredAt < PASSING_THROUGH && solidAround(sample, level);
    if (!passing) enteredAt = -Infinity;
    if (!passing && !free.isTight(position, Math.max(nearReach, length(sample.step)))) return;
    let crossed = before && level.between(before.position, position, blocksCameraOf(sample));
    // A boom that snaps past a pillar is never seen inside it.
    if (crossed && !travelled(sample, before) && !solidAround(sample, level)) crossed = undefined;
    if (crossed && !passing) enteredAt = time;
    const surface = crossed || passing || (corner && free.isTight(position, nearReach) && cutBy(sample, corner, level));
    if (!surface) return;
    const name = quoted(surface.name);
    const cause = causeOf(sample, crossed ? before : undefined, nearReach);
    report({
      start: crossed ? before.time : time,
      end: time,
      size: crossed ? 1 : 0,
      explain: (span) => ({
        message: crossed
          ? `The camera passed through ${name} at ${moment(time)}.`
          : `The near plane cut ${name} ${lasting(span)}.`,
        cause,
        fix: `Sweep a sphere${corner ? ` of at least ${meters(nearReach)}` : ''} from the pivot to the final position, after every offset.`,
        evidence: ['distance'],
      }),
    });
  };
}

/** `crossedFrom` is the frame before, if the camera went through a surface since. */
function causeOf({ frame }: Sample, crossedFrom: Sample | undefined, nearReach: number): Cause | undefined {
  const rays = frame?.rays ?? [];
  if (rays.length === 0) return undefined;
  const event = frame && crossedFrom?.frame && rayEvent(crossedFrom.frame, frame);
  if (event) return { kind: 'collision', text: `It went through when ${event.event}.` };
  if (rays.every((ray) => ray.hit === undefined)) {
    return {
      kind: 'probe-misses',
      text: "The game's own rays were all clear, so they miss this surface or this spot.",
    };
  }
  if (crossedFrom) return undefined;
  return {
    kind: 'probe-too-small',
    text: `A ray hit, but the near plane's corners reach ${meters(nearReach)} from the eye.`,
  };
}

function watchTarget({ limits, world, report, judged }: Context): ViewCheck {
  let seenFromOutside = false;
  return (sample) => {
    const { target, time } = sample;
    const corner = target?.radius && nearCorner(sample, 0, world.space);
    if (!corner || !target.local || !target.radius) return;
    judged();
    // A first-person camera lives inside its target, and a blend may be on its way there.
    seenFromOutside = !sample.blending && (!target.embodied || (seenFromOutside && sample.dt > 0));
    const [x, y, z] = target.local;
    if (!seenFromOutside || z > 0 || target.distance > target.radius + length(corner)) return;
    const gap = length([Math.max(0, Math.abs(x) - corner[0]), Math.max(0, Math.abs(y) - corner[1]), z - corner[2]]);
    const depth = target.radius - gap;
    if (depth < limits.depth) return;
    report({
      start: time,
      end: time,
      size: depth / (1 + depth),
      explain: (span) => ({
        message: `The near plane cut ${meters(depth)} into ${quoted(target.name)} ${lasting(span)}.`,
        cause: { kind: 'too-close', text: `The camera came within ${meters(target.distance)} of its centre.` },
        fix: 'Give the boom a least length and lift the camera instead, or fade the target out.',
        evidence: ['distance'],
      }),
    });
  };
}
