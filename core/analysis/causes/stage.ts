import type { StageSample, Vec3 } from '../../../protocol/frame';
import { turnBetween } from '../../math/quaternion';
import { dot, scale, subtract } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import type { Sample } from '../signals/sample';

export type Jumped = 'position' | 'rotation' | 'fov';

/** A stage, or a goal, that made this part of a jump made the jump. */
export const MOST_OF_IT = 0.7;

/** The first of the stages from which a jump carries through to the final pose. `earlier` shows how each was travelling. */
export function stageThatJumped(
  from: Sample,
  to: Sample,
  what: Jumped,
  space: SpaceConverter,
  earlier?: Sample,
): string | undefined {
  const own = (sample: Sample): StageSample[] =>
    sample.frame?.stages?.filter((stage) => stage.camera === sample.camera.name) ?? [];
  type Pose = Pick<StageSample, 'position' | 'rotation' | 'fov'>;
  const travelled = earlier?.frame && from.dt > 0 ? (to.time - from.time) / from.dt : 0;
  const leap = (a: Pose, b: Pose, before = a): Vec3 =>
    subtract(subtract(b.position, a.position), scale(subtract(a.position, before.position), travelled));
  const shift = leap(from.camera, to.camera, earlier?.camera);
  /** How far a pose changed, as a part of how far the camera did. */
  const share = (a: Pose, b: Pose, before?: Pose): number | undefined => {
    if (what === 'fov') return ((b.fov ?? NaN) - (a.fov ?? NaN)) / ((to.camera.fov ?? NaN) - (from.camera.fov ?? NaN));
    if (what === 'position') return dot(leap(a, b, before), shift) / dot(shift, shift);
    if (!a.rotation || !b.rotation || !from.rotation || !to.rotation) return undefined;
    return (
      turnBetween(space.rotation(a.rotation), space.rotation(b.rotation)) / turnBetween(from.rotation, to.rotation)
    );
  };
  const named = (sample: Sample | undefined, name: string): Pose | undefined =>
    sample && own(sample).find((each) => each.name === name);
  let culprit: string | undefined;
  for (const stage of own(to)) {
    const old = named(from, stage.name);
    // A stage that did not run before left the pose as the stage before it did.
    const part = old ? share(old, stage, named(earlier, stage.name)) : share(from.camera, stage, earlier?.camera);
    if (part === undefined || Number.isNaN(part)) continue;
    culprit = part > MOST_OF_IT ? (culprit ?? stage.name) : undefined;
  }
  return culprit;
}
