import { median } from '../math/statistics';
import { distance, subtract } from '../math/vector';
import { degreesApart, pointAt, SAME_PLAY_METERS, type Track, type TrackPoint } from './track';

/** The last is the reference, being the nearest to continuous time. */
export const TEST_RATES = [30, 60, 144, 240];

/** Below these, nobody sees a difference. */
const UNSEEN = { meters: 0.02, degrees: 0.5 };
const CHART_POINTS = 200;

export interface Gap {
  meters: number;
  degrees: number;
}

export interface RateResult {
  hz: number;
  /** From the camera of the fastest rate. */
  typical: Gap;
  peakMeters: number;
  passed: boolean;
  /** Seconds left out, in which the target itself was somewhere else. */
  strayedSeconds: number;
  /** The gap in metres over time, thinned for a chart with its peaks kept. */
  series: { time: number; meters: number }[];
}

export interface FrameRateTest {
  rates: RateResult[];
  allowed: Gap;
  passed: boolean;
}

/**
 * A correct camera still sees its target one step late, so it may be off by what moves in one step of the slowest
 * rate. Smoothing by a share of each frame is off by many such steps. Gaps allow for the target's own, since a
 * player that takes a slightly different path is no fault of the camera's. The median is judged, since a trigger that
 * fires one frame later parts the paths for a moment. Only moments in which something moves count.
 */
export function judgeFrameRates(tracks: Track[]): FrameRateTest {
  const reference = tracks[tracks.length - 1];
  const step = 1 / TEST_RATES[0];
  const moments = tracks[0].flatMap(({ time }) => {
    const [before, point] = [pointAt(reference, time - step), pointAt(reference, time)];
    if (!before || !point) return [];
    const travel = before.target && point.target ? distance(before.target, point.target) : 0;
    const meters = Math.max(travel, distance(before.position, point.position));
    return [{ time, point, moved: { meters, degrees: degreesApart(before, point) } }];
  });
  const moving = moments.filter(
    ({ moved }) => moved.meters > UNSEEN.meters / 10 || moved.degrees > UNSEEN.degrees / 10,
  );
  const judged = new Set(moving.length > 0 ? moving : moments);
  const moved = typical([...judged].map((moment) => moment.moved));
  const allowed = { meters: moved.meters + UNSEEN.meters, degrees: moved.degrees + UNSEEN.degrees };
  const rates = tracks.slice(0, -1).map((track, i): RateResult => {
    let strayedSeconds = 0;
    const gaps = moments.flatMap((moment) => {
      const { time, point } = moment;
      const other = pointAt(track, time);
      const strayed = point.target && other?.target && distance(point.target, other.target) > SAME_PLAY_METERS;
      if (strayed) strayedSeconds += step;
      return other && !strayed ? [{ time, counts: judged.has(moment), ...gapBetween(point, other) }] : [];
    });
    const usual = typical(gaps.filter(({ counts }) => counts));
    const series = thin(gaps.filter(({ meters }) => Number.isFinite(meters)));
    const valid = gaps.length > 0 && gaps.every(({ meters }) => Number.isFinite(meters));
    return {
      hz: TEST_RATES[i],
      typical: usual,
      peakMeters: Math.max(0, ...series.map(({ meters }) => meters)),
      passed: valid && usual.meters <= allowed.meters && usual.degrees <= allowed.degrees,
      strayedSeconds,
      series,
    };
  });
  return { rates, allowed, passed: rates.every(({ passed }) => passed) };
}

/** A camera that follows moves with its target, and one that stands or rides a rail does not. Either is right. */
function gapBetween(a: TrackPoint, b: TrackPoint): Gap {
  const inWorld = distance(a.position, b.position);
  const fromTarget =
    a.target && b.target ? distance(subtract(a.position, a.target), subtract(b.position, b.target)) : inWorld;
  return { meters: Math.min(inWorld, fromTarget), degrees: degreesApart(a, b) };
}

function typical(gaps: Gap[]): Gap {
  const middle = (key: keyof Gap): number => median(gaps.map((gap) => gap[key]).filter(Number.isFinite)) || 0;
  return { meters: middle('meters'), degrees: middle('degrees') };
}

function thin(points: RateResult['series']): RateResult['series'] {
  const size = Math.ceil(points.length / CHART_POINTS);
  const kept: RateResult['series'] = [];
  for (const [i, { time, meters }] of points.entries()) {
    const bucket = Math.floor(i / size);
    if (!(kept[bucket]?.meters >= meters)) kept[bucket] = { time, meters };
  }
  return kept;
}
