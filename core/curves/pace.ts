import { type CameraPathData, timeShareOf } from '../../protocol/camera-path';
import { clamp } from '../math/scalar';
import { indexAt } from './arc-length';
import { parameterOfKnot } from './breakdowns';
import type { Curve } from './curve';
import { monotoneCubic, monotoneSlope } from './track';

/** Maps a share of the eased time to the curve's parameter. */
export type Pace = (share: number) => number;

export function paceOf(path: CameraPathData, curve: Curve, knots: number[]): Pace {
  const timed = knots.flatMap((knot, index) => {
    const share = timeShareOf(path, index);
    return share === undefined ? [] : { share, knot };
  });
  if (timed.length === 0) return evenPace(curve, knots);
  return timedPace([{ share: 0, knot: 0 }, ...timed, { share: 1, knot: knots[knots.length - 1] }], knots);
}

/** Meets each timed key at its time, with no step in the speed, and never goes back. */
function timedPace(marks: { share: number; knot: number }[], knots: number[]): Pace {
  const rates = marks.slice(1).map(({ share, knot }, i) => (knot - marks[i].knot) / (share - marks[i].share));
  const slopes = marks.map((_, i) => monotoneSlope(rates[i - 1] ?? rates[i], rates[i] ?? rates[i - 1]));
  return (share) => {
    const i = Math.min(
      rates.length - 1,
      indexAt(marks, (mark) => mark.share, share),
    );
    const [from, to] = [marks[i], marks[i + 1]];
    const span = to.share - from.share;
    const knot = monotoneCubic(from.knot, slopes[i] * span, to.knot, slopes[i + 1] * span, (share - from.share) / span);
    return parameterOfKnot(knots, knot);
  };
}

/**
 * Even speed. Two keys in one place are a pan or a zoom on the
 * spot, which has no length to pace it, so it takes as long as an average stretch between ordinary keys.
 */
function evenPace(curve: Curve, knots: number[]): Pace {
  const lastKnot = knots[knots.length - 1];
  if (curve.length === 0) return (share) => parameterOfKnot(knots, share * lastKnot);
  let total = 0;
  const stretches = Array.from({ length: knots.length - 1 }, (_, index) => {
    const distance = curve.distanceAt(index);
    const still = curve.distanceAt(index + 1) - distance < curve.length * 1e-9;
    const size = still
      ? (curve.length / lastKnot) * (knots[index + 1] - knots[index])
      : curve.distanceAt(index + 1) - distance;
    total += size;
    return { index, distance, still, size, start: total - size };
  });
  return (share) => {
    const along = share * total;
    const { index, distance, still, size, start } = stretches[indexAt(stretches, (each) => each.start, along)];
    const parameter = still ? index + (along - start) / size : curve.parameterAt(distance + along - start);
    return clamp(parameter, index, index + 1);
  };
}
