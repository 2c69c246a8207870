import type { Vec3 } from '../../../protocol/frame';
import { isPositive } from '../../math/scalar';
import { blameJump } from '../blame';
import { JumpFinder, SPARSE } from '../jump';
import type { ViewRule } from '../rule';
import { type Sample, viewHeight, ZERO } from '../signals/sample';
import { degrees, meters, moment } from '../words/units';

/** In natural logarithms of magnification, a second squared: a doubling within a quarter of a second. */
const HONEST_ACCELERATION = 30;

export const fovSnap: ViewRule<'fov-snap'> = ({ limits, world, report, judged }) => {
  const isOrthographic = (sample: Sample): boolean => isPositive(sample.camera.orthoHeight);
  const zoomOf = (sample: Sample, before: Sample): Vec3 => {
    const [a, b] = [before.camera, sample.camera];
    if ((a.fov === b.fov && a.orthoHeight === b.orthoHeight) || isOrthographic(sample) !== isOrthographic(before)) {
      return ZERO;
    }
    // A game that holds its horizontal field of view changes the vertical one with the window.
    if (isPositive(a.aspect) && isPositive(b.aspect) && Math.abs(a.aspect / b.aspect - 1) > 0.01) return ZERO;
    const ratio = (viewHeight(b, 1, world.space) ?? NaN) / (viewHeight(a, 1, world.space) ?? NaN);
    return [Math.log(ratio) || 0, 0, 0];
  };
  const lensOf = ({ camera }: Sample): string =>
    isPositive(camera.orthoHeight) ? meters(world.space.meters(camera.orthoHeight)) : degrees(camera.fov ?? NaN);
  const finder = new JumpFinder(zoomOf, HONEST_ACCELERATION);
  const least = Math.log(1 + limits.zoom / 100);
  return (sample, shot) => {
    if (shot.length > 3 && sample.dt < SPARSE && (sample.camera.fov ?? sample.camera.orthoHeight) !== undefined)
      judged();
    const jump = finder.push(shot, least);
    // A wheel zooms an orthographic view in steps.
    if (!jump || (jump.to.aiming && isOrthographic(jump.to))) return;
    const { from, to } = jump;
    const { cause, fix = 'Ease the lens, or declare a cut.' } = blameJump(jump, 'fov', world);
    const what = isOrthographic(to) ? "view's height" : 'field of view';
    const message = `The ${what} snapped from ${lensOf(from)} to ${lensOf(to)} at ${moment(to.time)}.`;
    report({
      start: from.time,
      end: to.time,
      size: jump.size,
      at: to,
      joinWithin: 0.3,
      severity: cause?.kind === 'edit' ? 'info' : undefined,
      explain: () => ({ message, cause, fix, evidence: ['fov'] }),
    });
  };
};
