import type { Frame, Vec3 } from '../../../protocol/frame';
import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { median } from '../../math/statistics';
import { add, distance, dot, length, normalize, scale, subtract } from '../../math/vector';
import type { World } from '../../model/world';
import type { Jump } from '../detectors/patterns/jump';
import { probeOf } from '../signals/probe';
import { beyond } from '../signals/roughness';
import { between, SAME_TIME, type Sample, ZERO } from '../signals/sample';
import { blocksCameraOf, skinBehind } from '../signals/solids';
import { aidThatJumped } from './aid';
import { EXACT_FIT, misfitBy, oneFrameLate, perFrame } from './clocks';
import type { CauseOf, Diagnosis } from './kinds';
import { type Jumped, MOST_OF_IT, stageThatJumped } from './stage';
import { teleported } from './teleport';

/** A blend's weight that changes by more in a jump was not run smoothly. */
const WEIGHT_JUMP = 0.25;
/** The part of its length by which a ray's hit must move to count as another. */
const ANOTHER_HIT = 0.03;
/** Metres. A higher step is a ledge. */
const HIGHEST_STAIR = 0.6;
/** The cosine of 18°, within which a move is straight up or down. */
const UPRIGHT = 0.95;

/** A tick is measured on so many frames before a jump, which is up to this many ticks, and in line with them to this cosine. */
const TICKS = { frames: 4, most: 2.5, inLine: 0.9, standstill: 0.1 };

/** Why the camera's position jumped, from what else changed in the same frames. The most direct evidence comes first. */
export function causeOfMove(
  jump: Jump,
  shot: readonly Sample[],
  world: World,
): { cause: Diagnosis<'pop'>; mayBeMeant?: boolean } {
  const { from, to, size, returned } = jump;
  const stage = stageThatJumped(from, to, 'position', world.space, shot[shot.lastIndexOf(from) - 1]);
  const told = toldByTheGame(jump, stage, world);
  if (told) return { cause: told };

  const byTarget = targetJump(jump, shot, 'position', stage);
  const byGoal = from.desired && to.desired && distance(from.desired, to.desired) > MOST_OF_IT * size;
  const cause: CauseOf<'pop'> | undefined =
    byClock(jump, shot, 'step') ??
    (isStair(jump) ? ({ kind: 'stair' } as const) : byTarget) ??
    collision(jump, shot, stage, world) ??
    aidThatJumped(jump, stage, world) ??
    (stage === undefined ? (byGoal ? { kind: 'goal' } : undefined) : { kind: 'stage', stage });
  const { traits } = to;
  if (!traits.followsDt && isWholeTicks(jump, shot))
    return { cause: () => (traits.ticks || traits.hasStalled ? { kind: 'target-clock' } : cause) };
  const isMeant =
    !returned && (to.target ? byTarget : cause?.kind !== 'collision') && teleported(from, to, world.space);
  const teleport = { kind: 'teleport', target: to.target?.name } as const;
  return isMeant ? { cause: () => (isMeant() ? teleport : cause), mayBeMeant: true } : { cause };
}

export function causeOfTurn(jump: Jump, shot: readonly Sample[], world: World): CauseOf<'pop'> | undefined {
  const stage = stageThatJumped(jump.from, jump.to, 'rotation', world.space);
  const cause =
    toldByTheGame(jump, stage, world) ?? targetJump(jump, shot, 'rotation', stage) ?? byClock(jump, shot, 'turn');
  if (cause) return cause;
  if (stage !== undefined) return { kind: 'stage', stage };
  // Where the hand was recorded, it has been ruled out.
  const isHandUnseen = shot.every(({ input }) => input.pixels === 0);
  return jump.to.aiming && isHandUnseen ? { kind: 'input-spike' } : undefined;
}

export function causeOfZoom(jump: Jump, world: World): CauseOf<'fov-snap'> | undefined {
  const stage = stageThatJumped(jump.from, jump.to, 'fov', world.space);
  return toldByTheGame(jump, stage, world) ?? (stage === undefined ? undefined : { kind: 'stage', stage });
}

const winnerOf = (frame: Frame): string | undefined => frame.hints?.find((hint) => hint.active)?.name;
const weightOf = (sample: Sample): number => sample.camera.blendWeight ?? 1;

/** An edit, a hint or a blend. */
function toldByTheGame({ from, to }: Jump, stage: string | undefined, world: World): CauseOf<'fov-snap'> | undefined {
  // An edit is stamped with the time of the frame before the one that it first affects, or with that one's.
  const edit = world.edits.findLast(({ time = 0 }) => time >= from.time - SAME_TIME && time <= to.time + SAME_TIME);
  if (edit) return { kind: 'edit', stage, path: edit.path, value: edit.value };
  const [oldHint, newHint] = from.frame && to.frame ? [winnerOf(from.frame), winnerOf(to.frame)] : [];
  if (oldHint !== newHint) return { kind: 'hint', stage, hint: newHint ?? oldHint ?? '', won: newHint !== undefined };
  if (from.camera.blendTo === to.camera.blendTo && Math.abs(weightOf(to) - weightOf(from)) <= WEIGHT_JUMP) return;
  return { kind: 'blend', stage, change: !from.blending ? 'began' : to.blending ? 'was interrupted' : 'ended' };
}

/** Whether the jump is gone when its steps are timed by another clock. So few frames must fit exactly. */
function byClock({ from, to, size }: Jump, shot: readonly Sample[], key: 'step' | 'turn'): CauseOf<'pop'> | undefined {
  const samples = shot.slice(Math.max(1, shot.lastIndexOf(from) - 2));
  const [asFixed, asLate] = [perFrame, oneFrameLate].map((clock) => misfitBy(clock, samples, (sample) => sample[key]));
  if (asFixed < EXACT_FIT) return { kind: 'uneven-dt' };
  // A camera that made the same step as its target is not behind it.
  const keptUp = key === 'step' && to.target !== undefined && distance(to.step, to.targetStep) < size / 2;
  return asLate < EXACT_FIT && !keptUp ? { kind: 'update-order' } : undefined;
}

/** Whether it is a tick or two more or fewer than the frames around it have, along its way. */
function isWholeTicks({ from, to, excess, size }: Jump, shot: readonly Sample[]): boolean {
  const around = shot.slice(Math.max(1, shot.lastIndexOf(from) - TICKS.frames)).filter((sample) => sample !== to);
  const way = normalize(around.map(({ step }) => step).reduce(add, ZERO));
  const tick = median(around.map(({ step }) => dot(step, way)).filter((step) => step > size / (2 * TICKS.most)));
  // On a bend the ticks are not in line, but a standstill just before shows them.
  const isInLine = Math.abs(dot(excess, way)) > TICKS.inLine * size || length(from.step) < TICKS.standstill * tick;
  return isInLine && size < TICKS.most * tick;
}

function targetJump(
  { from, to, size }: Jump,
  shot: readonly Sample[],
  what: Jumped,
  stage: string | undefined,
): CauseOf<'pop'> | undefined {
  if (!from.target || !to.target) return undefined;
  const target = to.target.name;
  if (from.target.name !== target) return { kind: 'target', stage, target };
  // One that sets off, and goes on at that speed, has not jumped.
  const seconds = to.time - from.time;
  const velocityOf = ({ targetStep, dt }: Sample): Vec3 => (dt > 0 ? scale(targetStep, 1 / dt) : ZERO);
  const during = scale(subtract(to.target.position, from.target.position), 1 / seconds);
  const after = shot[shot.lastIndexOf(to) + 1] ?? from;
  const leap = length(beyond(velocityOf(from), during, velocityOf(after))) * seconds;
  const seen = what === 'position' ? leap : (leap / from.target.distance) * DEGREES_PER_RADIAN;
  return seen > size / 2 ? { kind: 'target', stage, target, targetJump: leap } : undefined;
}

function isStair({ to, size, excess, returned }: Jump): boolean {
  const walks = Math.hypot(to.step[0], to.step[2]) > 0;
  return !to.pivot && !returned && walks && size < HIGHEST_STAIR && Math.abs(excess[1]) > UPRIGHT * size;
}

/** A jump along the boom: inward as its ray hit or a surface came in the way, or outward as that cleared. */
function collision(
  jump: Jump,
  shot: readonly Sample[],
  stage: string | undefined,
  world: World,
): CauseOf<'pop'> | undefined {
  const { from, to, size, excess } = jump;
  const outward =
    to.pivot && to.boom ? scale(subtract(to.position, to.pivot), 1 / to.boom) : to.forward && scale(to.forward, -1);
  const along = outward ? dot(excess, outward) : 0;
  if (Math.abs(along) < size / 2) return undefined;
  const cleared = along > 0;
  const probes = between(shot, from.time - from.dt - SAME_TIME, to.time).map((sample) => probeOf(sample, world.space));
  const hits = probes.map((probe) => probe?.hit ?? 1);
  const blocked = probes[hits.indexOf(Math.min(...hits))];
  const isFreed = hits[hits.length - 1] - Math.min(...hits) > ANOTHER_HIT;
  if (blocked?.hit !== undefined && (!cleared || isFreed))
    return { kind: 'collision', stage, ray: blocked.ray, material: blocked.material, boomChange: along };
  if (blocked) return undefined;
  // A game that casts no rays of the engine's own still shows it: the short boom ends just before a surface.
  const short = cleared ? from : to;
  if (!short.pivot || !short.boom) return undefined;
  const behind = skinBehind(short.position, short.pivot, short.boom);
  const surface = world.level.between(short.pivot, behind, blocksCameraOf(short));
  return surface && { kind: 'collision', stage, material: surface.name, boomChange: along };
}
