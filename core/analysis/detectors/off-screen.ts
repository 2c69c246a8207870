import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { angleBetween, distance, subtract } from '../../math/vector';
import type { CauseOf } from '../causes/kinds';
import { Episode } from '../signals/episode';
import { AHEAD, type Sample } from '../signals/sample';
import type { ViewDetector } from './detector';

/** Degrees. A view this far from its own look-at point has not kept up with it. */
const LAGS = 15;

export const offScreen: ViewDetector<'off-screen'> = ({ limits, report, judged }) => {
  const episode = new Episode();
  return (sample) => {
    const { target } = sample;
    if (sample.offScreen !== undefined) judged();
    // The player may look away, and a blend may be on its way from another subject.
    const lost = sample.offScreen === true && !sample.aiming && !sample.blending;
    if (!episode.lasts(sample, lost, limits.seconds) || !target?.local) return;
    const offAxis = angleBetween(target.local, AHEAD) * DEGREES_PER_RADIAN;
    report({
      start: episode.start,
      end: sample.time,
      size: offAxis,
      symptom: { target: target.name, angle: offAxis },
      cause: causeOf(sample),
    });
  };
};

function causeOf({ lookAt, target, forward, position }: Sample): CauseOf<'off-screen'> | undefined {
  if (!lookAt || !target || !forward) return undefined;
  const behind = angleBetween(forward, subtract(lookAt, position)) * DEGREES_PER_RADIAN;
  if (behind > LAGS) return { kind: 'turn-lag', lagAngle: behind };
  return { kind: 'look-at', lookAtOffset: distance(lookAt, target.position) };
}
