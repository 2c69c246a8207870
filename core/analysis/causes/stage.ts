import type { StageSample } from '../../../protocol/frame';
import { turnBetween } from '../../math/quaternion';
import { dot, subtract } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import type { Sample } from '../signals/sample';

export type Jumped = 'position' | 'rotation' | 'fov';

/** A stage, or a goal, that made this part of a jump made the jump. */
export const MOST_OF_IT = 0.7;

/** The first of the stages from which a jump carries through to the final pose. */
export function stageThatJumped(from: Sample, to: Sample, what: Jumped, space: SpaceConverter): string | undefined {
  const own = (sample: Sample): StageSample[] =>
    sample.frame?.stages?.filter((stage) => stage.camera === sample.camera.name) ?? [];
  type Pose = Pick<StageSample, 'position' | 'rotation' | 'fov'>;
  const shift = subtract(to.camera.position, from.camera.position);
  /** How far a pose changed, as a part of how far the camera did. */
  const share = (a: Pose, b: Pose): number | undefined => {
    if (what === 'fov') return ((b.fov ?? NaN) - (a.fov ?? NaN)) / ((to.camera.fov ?? NaN) - (from.camera.fov ?? NaN));
    if (what === 'position') return dot(subtract(b.position, a.position), shift) / dot(shift, shift);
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
    culprit = part > MOST_OF_IT ? (culprit ?? stage.name) : undefined;
  }
  return culprit;
}
