import { DEGREES_PER_RADIAN } from '../math/quaternion';
import { median } from '../math/statistics';
import { distance, subtract } from '../math/vector';
import { degreesApart, pointAt, SAME_PLAY_METERS, type Track, type TrackPoint } from './track';

/** The last is the reference, being the nearest to continuous time. */
export const TEST_RATES = [30, 60, 144, 240];

/** Below these, nobody sees a difference. */
const UNSEEN = { meters: 0.02, degrees: 0.5 };
/** Seconds. A gap that lasts for most of this is the camera's way, and not a trigger that fired a frame later. */
const SPAN_SECONDS = 1.5;
/** At the slowest rate, a correct camera sees its target a step late, and a trigger may start it a step or so later still. */
const STEPS_LATE = 2.5;
const CHART_POINTS = 200;
const STEP_SECONDS = 1 / TEST_RATES[0];

export interface Gap {
  meters: number;
  degrees: number;
}

/** The stretch of a rate's take that is furthest past what is allowed. */
export interface WorstSpan {
  start: number;
  /** Its median gap from the camera of the fastest rate. */
  gap: Gap;
  allowed: Gap;
}

export interface RateResult {
  hz: number;
  worst?: WorstSpan;
  peakMeters: number;
  passed: boolean;
  /** Seconds left out, in which the target itself was somewhere else. */
  strayedSeconds: number;
  /** The gap in metres over time, thinned for a chart with its peaks kept. */
  series: { time: number; meters: number }[];
}

export interface FrameRateTest {
  rates: RateResult[];
  passed: boolean;
}

/** One time of the slowest rate. */
interface Moment {
  time: number;
  gap: Gap;
  /** What a correct camera may be off by here. */
  excuse: Gap;
}

/**
 * A correct camera may be off by what moves in a few steps of the slowest
 * rate. Smoothing by a share of each frame is off by many such steps. A player who takes a slightly different path is
 * no fault of the camera's, so the target's own gap is allowed too. Each stretch is judged by itself, since a range may
 * mix a good camera with a faulty one.
 */
export function judgeFrameRates(tracks: Track[]): FrameRateTest {
  const reference = tracks[tracks.length - 1];
  const rates = tracks.slice(0, -1).map((track, i): RateResult => {
    let strayedSeconds = 0;
    /** A view with no target, as in first person, goes on from where the player last was. */
    let playerMeters = 0;
    const moments = tracks[0].flatMap(({ time }): Moment[] => {
      const [before, point, other] = [
        pointAt(reference, time - STEP_SECONDS),
        pointAt(reference, time),
        pointAt(track, time),
      ];
      if (!before || !point || !other) return [];
      if (point.target && other.target) playerMeters = distance(point.target, other.target);
      const strayed = playerMeters > SAME_PLAY_METERS;
      if (strayed) strayedSeconds += STEP_SECONDS;
      return strayed ? [] : [{ time, gap: gapBetween(point, other), excuse: excuseFor(before, point, playerMeters) }];
    });
    const valid = moments.filter(({ gap }) => Number.isFinite(gap.meters));
    const series = thin(valid.map(({ time, gap }) => ({ time, meters: gap.meters })));
    const worst = worstSpan(valid);
    return {
      hz: TEST_RATES[i],
      worst,
      peakMeters: Math.max(0, ...series.map(({ meters }) => meters)),
      passed: worst !== undefined && valid.length === moments.length && shareOf(worst) <= 1,
      strayedSeconds,
      series,
    };
  });
  return { rates, passed: rates.every(({ passed }) => passed) };
}

/** A camera that follows moves with its target, and one that stands or rides a rail does not. Either is right. */
function gapBetween(a: TrackPoint, b: TrackPoint): Gap {
  const inWorld = distance(a.position, b.position);
  const fromTarget =
    a.target && b.target ? distance(subtract(a.position, a.target), subtract(b.position, b.target)) : inWorld;
  return { meters: Math.min(inWorld, fromTarget), degrees: degreesApart(a, b) || 0 };
}

/** `playerMeters` is how far the target is from where it was at the fastest rate. */
function excuseFor(before: TrackPoint, point: TrackPoint, playerMeters: number): Gap {
  const travel = before.target && point.target ? distance(before.target, point.target) : 0;
  const range = point.target ? distance(point.position, point.target) : Number.POSITIVE_INFINITY;
  const aimDegrees = Math.atan2(travel + playerMeters, range) * DEGREES_PER_RADIAN;
  return {
    meters: UNSEEN.meters + Math.max(travel + playerMeters, STEPS_LATE * distance(before.position, point.position)),
    degrees: UNSEEN.degrees + Math.max(aimDegrees, STEPS_LATE * (degreesApart(before, point) || 0)),
  };
}

function shareOf({ gap, allowed }: WorstSpan): number {
  return Math.max(gap.meters / allowed.meters, gap.degrees / allowed.degrees);
}

/** A camera lags, so the greatest excuse of a stretch holds for all of it. */
function worstSpan(moments: Moment[]): WorstSpan | undefined {
  const count = Math.min(moments.length, Math.round(SPAN_SECONDS / STEP_SECONDS));
  let worst: WorstSpan | undefined;
  for (let first = 0; count > 0 && first + count <= moments.length; first++) {
    const some = moments.slice(first, first + count);
    const middle = (key: keyof Gap): number => median(some.map(({ gap }) => gap[key]));
    const most = (key: keyof Gap): number => Math.max(...some.map(({ excuse }) => excuse[key]));
    const span = {
      start: some[0].time,
      gap: { meters: middle('meters'), degrees: middle('degrees') },
      allowed: { meters: most('meters'), degrees: most('degrees') },
    };
    if (!worst || shareOf(span) > shareOf(worst)) worst = span;
  }
  return worst;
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
