import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { length } from '../../math/vector';
import { Episode } from '../signals/episode';
import type { ViewDetector } from './detector';

/** Seconds. Long enough to bridge one frame at 30 Hz, and too short to join two flicks of a mouse. */
const LAPSE = 0.04;
/** A target that crosses the view at this part of the turn's rate is what it turns for. */
const TRACKS = 0.7;

export const fastTurn: ViewDetector<'fast-turn'> = ({ limits, report, judged }) => {
  const episode = new Episode(LAPSE);
  return (sample) => {
    if (!sample.rotation || sample.dt === 0) return;
    judged();
    const rate = length(sample.turn) / sample.dt;
    if (!episode.lasts(sample, rate > limits.rate && !sample.aiming, limits.seconds)) return;
    const { target } = sample;
    const targetRate = target ? (length(sample.targetStep) / sample.dt / target.distance) * DEGREES_PER_RADIAN : 0;
    const tracked = target && !target.embodied && !sample.offScreen && targetRate > TRACKS * rate;
    report({
      start: episode.start,
      end: sample.time,
      size: rate,
      symptom: { rate },
      cause: tracked ? { kind: 'close-target', target: target.name } : undefined,
    });
  };
};
