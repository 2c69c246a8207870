import type { CameraSample, Frame } from '../../../protocol/frame';
import { norm } from '../../math/quaternion';
import { isPositive } from '../../math/scalar';
import { allFinite, distance } from '../../math/vector';
import type { CauseOf } from '../causes/kinds';
import { isPlace } from '../signals/sample';
import type { FrameDetector } from './detector';
import type { Symptoms } from './symptoms';

type Rule = 'invalid-transform';

/** Bad frames are one finding within these seconds, or within this many frames of a slow game. */
const ONE_FAULT = { seconds: 0.5, frames: 1.5 };
/** In the game's units. Nearer than this, a direction is all rounding. */
const SAME_POINT = 1e-6;

export const invalidTransform: FrameDetector<Rule> =
  ({ limits, report, judged }) =>
  (frame) => {
    for (const camera of frame.cameras ?? []) {
      judged();
      const symptom = flawOf(camera, limits.lengthError / 100);
      if (!symptom) continue;
      report({
        start: frame.time,
        end: frame.time,
        // The first frame has the cause; later ones only inherit the damage.
        size: 0,
        symptom,
        cause: Number.isFinite(symptom.value) ? undefined : causeOf(frame, camera),
        camera: camera.name,
        joinWithin: Math.max(ONE_FAULT.seconds, ONE_FAULT.frames * (frame.dt || 0)),
      });
    }
  };

function flawOf({ position, rotation, fov, orthoHeight }: CameraSample, tolerance: number): Symptoms[Rule] | undefined {
  const notFinite = (numbers: number[]): number | undefined => numbers.find((part) => !Number.isFinite(part));
  if (!isPlace(position)) return { part: 'position', value: notFinite(position) ?? Infinity };
  if (rotation && !(Math.abs(norm(rotation) - 1) <= tolerance)) {
    const value = notFinite(rotation);
    return value === undefined ? { part: 'length', value: norm(rotation) } : { part: 'rotation', value };
  }
  if (orthoHeight !== undefined)
    return Number.isFinite(orthoHeight) ? undefined : { part: 'height', value: orthoHeight };
  return fov === undefined || (fov > 0 && fov < 180) ? undefined : { part: 'fov', value: fov };
}

/** Where a number that is no number came from. */
function causeOf(frame: Frame, camera: CameraSample): CauseOf<Rule> | undefined {
  if (frame.dt !== undefined && !isPositive(frame.dt)) return { kind: 'bad-dt', dt: frame.dt };
  const target = frame.targets?.find(({ name, position }) => name === camera.target && !isPlace(position));
  if (target) return { kind: 'target', target: target.name };
  const stage = frame.stages?.find(
    (stage) => stage.camera === camera.name && !allFinite([...stage.position, ...(stage.rotation ?? [])]),
  );
  if (stage) return { kind: 'stage', stage: stage.name };
  return camera.lookAt && distance(camera.lookAt, camera.position) < SAME_POINT ? { kind: 'zero-vector' } : undefined;
}
