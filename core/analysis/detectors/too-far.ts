import { distance, length } from '../../math/vector';
import { Episode } from '../signals/episode';
import { isFlat, LONGEST_BOOM, viewHeight } from '../signals/sample';
import type { ViewCheck } from '../signals/view';
import type { Context, ViewDetector } from './detector';

/** Seconds. A camera that will close the gap this soon is on its way, not lagging. */
const ARRIVING_WITHIN = 1.5;
/** Seconds for which one long frame may make a lag look as if it were closing. */
const LAPSE = 0.1;
/** The way from the target to the goal by way of the camera, over the straight one. */
const IN_LINE = 1.1;
/** Metres of radius. A smaller target that is close by is a marker or a part of the body. */
const SMALLEST_BODY = 0.3;
/** m/s. A slower camera stands still. */
const STUCK = 0.05;

export const tooFar: ViewDetector<'too-far'> = (context) => {
  const checks = [watchSize(context), watchLag(context)];
  return (sample, shot) => {
    for (const check of checks) check(sample, shot);
  };
};

function watchSize({ limits, world, report, judged }: Context<'too-far'>): ViewCheck {
  const episode = new Episode();

  return (sample) => {
    const { target } = sample;
    const height = target?.radius && viewHeight(sample.camera, target.distance, world.space);
    const size = height ? (2 * (target.radius ?? 0)) / height : Infinity;
    if (height) judged();
    const isTiny = size < limits.size / 100;
    const isMarker =
      target && (target.radius ?? 0) < SMALLEST_BODY && (isFlat(sample) || target.distance < LONGEST_BOOM);
    if (!episode.lasts(sample, isTiny && !isMarker && !sample.blending, limits.seconds) || !target) return;
    report({
      start: episode.start,
      end: sample.time,
      size: -size,
      symptom: { target: target.name, shareOfView: size, distance: target.distance },
    });
  };
}

function watchLag({ limits, report, judged }: Context<'too-far'>): ViewCheck {
  const episode = new Episode(LAPSE);
  return (sample, shot) => {
    const { desired, target, dt } = sample;
    const before = shot[shot.length - 2];
    if (!desired || !before?.desired) return;
    judged();
    const lag = distance(desired, sample.position);
    const speed = length(sample.step) / dt;
    const closing = (distance(before.desired, before.position) - lag) / dt;
    // A camera on the line from its target to its goal has been pulled in, by collision most likely.
    const pulledIn = target && target.distance + lag < IN_LINE * distance(desired, target.position);
    const lags = lag > Math.max(limits.lag, speed * limits.lagSeconds) && lag > closing * ARRIVING_WITHIN;
    if (!episode.lasts(sample, lags && !pulledIn && !sample.blending, limits.seconds)) return;
    report({
      start: episode.start,
      end: sample.time,
      size: lag,
      symptom: { distance: lag },
      cause: speed < STUCK ? { kind: 'stuck' } : { kind: 'slow-follow', speed, lagTime: lag / speed },
    });
  };
}
