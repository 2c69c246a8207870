import type { CameraSample, Frame } from '../../../protocol/frame';
import { norm } from '../../math/quaternion';
import { allFinite, distance, isFinitePoint } from '../../math/vector';
import type { Cause } from '../finding';
import type { FrameRule } from '../rule';
import { counted, figure, moment, quoted } from '../words/units';

interface Diagnosis {
  cause?: Cause;
  fix: string;
}

export const invalidTransform: FrameRule<'invalid-transform'> =
  ({ limits, report, judged }) =>
  (frame) => {
    for (const camera of frame.cameras ?? []) {
      judged();
      const flaw = flawOf(camera, limits.lengthError / 100);
      if (!flaw) continue;
      const diagnosis = diagnose(frame, camera, flaw);
      report({
        start: frame.time,
        end: frame.time,
        // The first frame has the cause; later ones only inherit the damage.
        size: 0,
        camera: camera.name,
        joinWithin: Math.max(0.5, 1.5 * (frame.dt || 0)),
        explain: ({ start, count }) => ({
          message: `The ${flaw} for ${counted(count, 'frame')} from ${moment(start)}.`,
          ...diagnosis,
          evidence: ['speed', 'dt'],
        }),
      });
    }
  };

function flawOf({ position, rotation, fov, orthoHeight }: CameraSample, tolerance: number): string | undefined {
  const notFinite = (numbers: number[]): number | undefined => numbers.find((part) => !Number.isFinite(part));
  if (!isFinitePoint(position)) return `position was ${notFinite(position) ?? Infinity}`;
  if (rotation && !(Math.abs(norm(rotation) - 1) <= tolerance)) {
    const bad = notFinite(rotation);
    return bad === undefined ? `rotation had a length of ${figure(norm(rotation) * 100)}% of 1` : `rotation was ${bad}`;
  }
  if (orthoHeight !== undefined) return Number.isFinite(orthoHeight) ? undefined : `view height was ${orthoHeight}`;
  return fov === undefined || (fov > 0 && fov < 180) ? undefined : `field of view was ${figure(fov)}°`;
}

function diagnose(frame: Frame, camera: CameraSample, flaw: string): Diagnosis {
  if (frame.dt !== undefined && !(frame.dt > 0 && frame.dt < Infinity)) {
    return {
      cause: { kind: 'bad-dt', text: `The frame's dt was ${figure(frame.dt)}.` },
      fix: 'Pass dt to every update, and skip an update whose dt is not positive.',
    };
  }
  const target = frame.targets?.find(({ name, position }) => name === camera.target && !isFinitePoint(position));
  if (target) {
    return {
      cause: { kind: 'target', text: `The position of ${quoted(target.name)} was invalid too.` },
      fix: "Mend the target's position, and keep the camera's last valid pose meanwhile.",
    };
  }
  const fix = 'Guard divisions and normalisations against zero, and keep the last valid pose.';
  const stage = frame.stages?.find(
    (stage) => stage.camera === camera.name && !allFinite([...stage.position, ...(stage.rotation ?? [])]),
  );
  if (stage) return { cause: { kind: 'stage', text: `It first went bad in the ${quoted(stage.name)} stage.` }, fix };
  if (camera.lookAt && distance(camera.lookAt, camera.position) < 1e-6) {
    return { cause: { kind: 'zero-vector', text: 'The camera was at its own look-at point.' }, fix };
  }
  return { fix: flaw.includes('length') ? 'Normalise the quaternion after multiplying or blending.' : fix };
}
