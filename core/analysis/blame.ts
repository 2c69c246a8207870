import type { Frame, RaySample, StageSample } from '../../protocol/frame';
import { DEGREES_PER_RADIAN, turnBetween } from '../math/quaternion';
import { distance, dot, length, subtract } from '../math/vector';
import type { World } from '../model/world';
import type { Cause } from './finding';
import type { Jump } from './jump';
import type { Sample } from './signals/sample';
import { figure, meters, quoted } from './words/units';

export interface Blame {
  cause?: Cause;
  fix?: string;
}

export type Quantity = 'position' | 'rotation' | 'fov';

/** Why a quantity jumped, from what else changed in the same frame. The most direct evidence comes first. */
export function blameJump(jump: Jump, quantity: Quantity, world: World): Blame {
  const { from, to } = jump;
  if (!from.frame || !to.frame) return {};
  const stage = stageThatJumped(jump, quantity, world);
  const mover = stage === undefined ? undefined : `The ${quoted(stage)} stage ${VERBS[quantity]} it`;
  const when = (kind: string, event: string, fix: string): Blame => ({
    cause: { kind, text: mover ? `${mover} when ${event}.` : `${event[0].toUpperCase()}${event.slice(1)}.` },
    fix,
  });

  // An edit is stamped with the time of the frame before the one that it first affects, or with that one's.
  const edit = world.edits.findLast(({ time = 0 }) => time >= from.time - 1e-6 && time <= to.time + 1e-6);
  if (edit) {
    const value = typeof edit.value === 'number' ? figure(edit.value) : String(edit.value);
    return when(
      'edit',
      `${quoted(edit.path)} was set to ${value}`,
      'Ease toward an edited value if it changes in play.',
    );
  }
  const [oldHint, newHint] = [winnerOf(from.frame), winnerOf(to.frame)];
  if (oldHint !== newHint) {
    const event = newHint === undefined ? `the hint ${quoted(oldHint ?? '')} ended` : `the hint ${quoted(newHint)} won`;
    return when('hint', event, "Blend the hint's values in and out, or declare a cut.");
  }
  if (from.camera.blendTo !== to.camera.blendTo || Math.abs(weightOf(to) - weightOf(from)) > 0.25) {
    const change = !from.blending ? 'began' : to.blending ? 'was interrupted' : 'ended';
    return when(
      'blend',
      `a blend ${change}`,
      'Start each blend from the pose on screen, and run its weight all the way.',
    );
  }
  if (quantity !== 'fov') {
    const byTarget = targetEvent(jump, quantity);
    if (byTarget)
      return when('target', byTarget, 'Declare a cut when the target teleports, or smooth what the camera follows.');
    const ray = quantity === 'position' ? rayEvent(from.frame, to.frame) : undefined;
    if (ray)
      return when(
        'collision',
        ray.event,
        ray.cleared ? 'Ease the boom out.' : 'Probe ahead, and ease the boom in early.',
      );
  }
  if (mover)
    return { cause: { kind: 'stage', text: `${mover}.` }, fix: 'Ease what that stage changes, or declare a cut.' };
  if (quantity === 'position' && from.desired && to.desired && distance(from.desired, to.desired) > 0.7 * jump.size) {
    return when('goal', 'the desired position jumped, and the camera went with it', 'Smooth the move toward the goal.');
  }
  return {};
}

const VERBS = { position: 'moved', rotation: 'turned', fov: 'zoomed' };

const winnerOf = (frame: Frame): string | undefined => frame.hints?.find((hint) => hint.active)?.name;
const weightOf = (sample: Sample): number => sample.camera.blendWeight ?? 1;

/** The first of the stages from which the jump carries through to the final pose. */
function stageThatJumped({ from, to }: Jump, quantity: Quantity, { space }: World): string | undefined {
  const own = (sample: Sample): StageSample[] =>
    sample.frame?.stages?.filter((stage) => stage.camera === sample.camera.name) ?? [];
  type Pose = Pick<StageSample, 'position' | 'rotation' | 'fov'>;
  const shift = subtract(to.camera.position, from.camera.position);
  /** How far a pose changed, as a part of how far the camera did. */
  const share = (a: Pose, b: Pose): number | undefined => {
    if (quantity === 'fov')
      return ((b.fov ?? NaN) - (a.fov ?? NaN)) / ((to.camera.fov ?? NaN) - (from.camera.fov ?? NaN));
    if (quantity === 'position') return dot(subtract(b.position, a.position), shift) / dot(shift, shift);
    if (!a.rotation || !b.rotation || !from.rotation || !to.rotation) return undefined;
    return (
      turnBetween(space.rotation(a.rotation), space.rotation(b.rotation)) / turnBetween(from.rotation, to.rotation)
    );
  };
  const earlier = own(from);
  let culprit: string | undefined;
  for (const stage of own(to)) {
    const old = earlier.find(({ name }) => name === stage.name);
    // A stage that did not run before left the pose as the stage before it did.
    const part = old ? share(old, stage) : share(from.camera, stage);
    if (part === undefined || Number.isNaN(part)) continue;
    culprit = part > 0.7 ? (culprit ?? stage.name) : undefined;
  }
  return culprit;
}

function targetEvent({ from, to, size }: Jump, quantity: Quantity): string | undefined {
  if (!from.target || !to.target) return undefined;
  if (from.target.name !== to.target.name) return `the target changed to ${quoted(to.target.name)}`;
  const moved = distance(from.target.position, to.target.position);
  const leap = moved - (length(from.targetStep) * (to.time - from.time)) / (from.dt || Infinity);
  const seen = quantity === 'position' ? leap : (leap / from.target.distance) * DEGREES_PER_RADIAN;
  return seen > 0.5 * size ? `${quoted(to.target.name)} jumped ${meters(moved)}` : undefined;
}

export interface RayEvent {
  ray: string;
  event: string;
  cleared: boolean;
}

/** The ray whose free length changed the most. Rays of one name are matched in order. */
export function rayEvent(before: Frame, after: Frame): RayEvent | undefined {
  const waiting = new Map<string, RaySample[]>();
  for (const ray of before.rays ?? []) waiting.get(ray.name)?.push(ray) ?? waiting.set(ray.name, [ray]);
  let best: { old: RaySample; ray: RaySample; change: number } | undefined;
  for (const ray of after.rays ?? []) {
    const old = waiting.get(ray.name)?.shift();
    const change = old ? (ray.hit ?? 1) - (old.hit ?? 1) : 0;
    if (old && Math.abs(change) > Math.abs(best?.change ?? 0.03)) best = { old, ray, change };
  }
  if (!best) return undefined;
  const cleared = best.change > 0;
  const { material } = cleared ? best.old : best.ray;
  const what = material === undefined ? 'an obstacle' : quoted(material);
  const ray = best.ray.name;
  return { ray, event: `the ray ${quoted(ray)} ${cleared ? 'cleared' : 'hit'} ${what}`, cleared };
}
