import type { Vec3 } from '../../../protocol/frame';
import { isPositive } from '../../math/scalar';
import { causeOfZoom } from '../causes/jump';
import { isFlat, type Sample, SPARSE, viewHeight, ZERO } from '../signals/sample';
import type { ViewDetector } from './detector';
import { JumpFinder } from './patterns/jump';
import { ONE_JUMP } from './pop';

/** In natural logarithms of magnification, a second squared: a doubling within a quarter of a second. */
const MAX_ZOOM_ACCELERATION = 30;
/** An aspect ratio that changes by this part is a resized window. */
const RESIZED = 0.01;

export const fovSnap: ViewDetector<'fov-snap'> = ({ limits, world, report, judged }) => {
  const zoomOf = (sample: Sample, before: Sample): Vec3 => {
    const [a, b] = [before.camera, sample.camera];
    if ((a.fov === b.fov && a.orthoHeight === b.orthoHeight) || isFlat(sample) !== isFlat(before)) return ZERO;
    // A game that holds its horizontal field of view changes the vertical one with the window.
    const isResized = isPositive(a.aspect) && isPositive(b.aspect) && Math.abs(a.aspect / b.aspect - 1) > RESIZED;
    // A morph resizes it smoothly, and must not hide a snap.
    if (isResized && !sample.frame?.transitions) return ZERO;
    const ratio = (viewHeight(b, 1, world.space) ?? NaN) / (viewHeight(a, 1, world.space) ?? NaN);
    return [Math.log(ratio) || 0, 0, 0];
  };
  const finder = new JumpFinder({ stepOf: zoomOf, maxPlausibleAcceleration: MAX_ZOOM_ACCELERATION });
  const least = Math.log(1 + limits.zoom / 100);
  return (sample, shot) => {
    if (shot.length > 3 && sample.dt < SPARSE && (sample.camera.fov ?? sample.camera.orthoHeight) !== undefined)
      judged();
    const jump = finder.push(shot, least);
    // A wheel zooms in steps.
    if (!jump || jump.to.input.wheeled || (jump.to.aiming && isFlat(jump.to))) return;
    const { from, to } = jump;
    const [fromHeight, toHeight] = [from, to].map(({ camera }) => world.space.meters(camera.orthoHeight ?? NaN));
    const lens = isFlat(to)
      ? { fromHeight, toHeight }
      : { fromFov: from.camera.fov ?? NaN, toFov: to.camera.fov ?? NaN };
    report({
      start: from.time,
      end: to.time,
      size: jump.size,
      symptom: { ...lens, time: to.time },
      cause: causeOfZoom(jump, world),
      at: to,
      joinWithin: ONE_JUMP,
    });
  };
};
