import type { Vec3 } from '../../../../protocol/frame';
import { mean, spread, sum } from '../../../math/statistics';
import { add, distance, dot, length, lerp, scale, subtract } from '../../../math/vector';
import type { GoalOf } from '../../signals/channels';
import { type Sample, SPARSE } from '../../signals/sample';
import { SWINGS_KEPT, type Swing } from '../../signals/swings';

/** Seconds. Swings quicker than this, at 5.5 Hz, are a shake effect and not a spring. */
const QUICKEST_SWING = 0.09;
/** Seconds for a whole tooth. No shake effect is a sawtooth, so one may be quicker. */
const QUICKEST_SAWTOOTH = 0.135;
/** Seconds. Down to 3 Hz, swings that start from the middle are still taken for a shake effect. */
export const SLOWEST_SHAKE = 0.16;
/** Seconds. Slower back-and-forth is a move that someone meant. */
const SLOWEST_PUMP = 2.2;

/** How many swings prove ringing, for each of them at most this part of the one before. */
const PROOFS = [
  [5, 0.97],
  [4, 0.8],
  [3, 0.55],
  [2, 0.4],
];

/**
 * How far the ratios of a ringing's swings may differ: when each is one frame, else at least, and more for each unit of
 * decay, since quick decay soon reaches the noise. Missed peaks and uneven frames each add up to a cap.
 */
const RATIO_SPREAD = { everyFrame: 0.03, least: 0.015, perDecay: 0.1, byPeaks: 0.2, byFrames: 0.3 };
/** Half of π²: a sine, sampled a part p of a swing off its peak, falls short by this times p². */
const PEAK_LOSS = 5;
/** Times are even within this part of their mean, plus so many frames: for a ringing, and for a pump. */
const EVEN_RINGING = { share: 0.05, frames: 1.5 };
const EVEN_PUMP = { share: 0.02, frames: 2 };
/** Frames in a swing, from which it shows its shape. */
const WELL_SAMPLED = 2.5;
/** A shake's first half swing is at least this part of the next. */
const HALF_SWING = 0.3;
/** How many times quicker one way is than the other in a sawtooth. */
const SAWTOOTH = 2.5;
/** How many swings prove a pump, and the greatest over the least of them: frame by frame, in a sawtooth, and otherwise. */
const PUMP = { swings: 5, everyFrame: 1.1, sawtooth: 2, even: 1.03 };
/** A goal that moves by this part of the swings drives them. */
const DRIVES = 0.3;
/**
 * An overshoot goes on in line, to this cosine, and is at most this part of the move. It turns back within these
 * seconds, since a camera that stays there was pushed, while its goal keeps within this part of it.
 */
const OVERSHOOT = { inLine: 0.9, most: 0.95, turnsBack: 0.45, goalStill: 0.1 };

const isEveryFrame = (swings: Swing[]): boolean => swings.every((swing) => swing.frames === 1);
const ratiosOf = (swings: Swing[]): number[] => swings.slice(1).map((swing, i) => swing.size / swings[i].size);

const blurOf = (swings: Swing[]): number => Math.max(...swings.map((swing) => swing.blur));

/** The part of a swing that frames can miss by falling either side of its peak. */
const missedPeak = (swings: Swing[]): number =>
  Math.min(RATIO_SPREAD.byPeaks, PEAK_LOSS * (blurOf(swings) / mean(swings.map((swing) => swing.seconds))) ** 2);

/** A swing of a few samples shows nothing of its shape, and one of several seconds is a manoeuvre. */
const isWellSampled = (swings: Swing[]): boolean =>
  swings.every((swing) => swing.seconds < SLOWEST_PUMP) &&
  mean(swings.map((swing) => swing.frames)) >= WELL_SAMPLED &&
  blurOf(swings) < SPARSE;

function areEven(seconds: number[], swings: Swing[], { share, frames }: typeof EVEN_PUMP): boolean {
  return Math.max(...seconds) - Math.min(...seconds) <= share * mean(seconds) + frames * blurOf(swings);
}

function lastReturning(swings: Swing[], count: number): Swing[] | undefined {
  const last = swings.slice(-count);
  return last.length === count && last.every((swing) => swing.returns) ? last : undefined;
}

/**
 * The latest swings, when they ring as only a linear system does: equal in time, and each the same part of the one
 * before. The nearer that part is to 1, the more swings it takes to rule out chance. `noise` is how far
 * uneven frames may have pushed each swing.
 */
export function findRinging(all: Swing[], noise: number): { swings: Swing[]; ratio: number } | undefined {
  for (const [count, slowestDecay] of PROOFS) {
    const swings = lastReturning(all, count);
    if (!swings) continue;
    // Two swings give one ratio, so the move that led to them must give the other.
    const ratios = ratiosOf(count === 2 ? all.slice(-3) : swings);
    const ratio = mean(ratios);
    const change = Math.min(ratio, 1 / ratio);
    if ((count >= 4 ? change : ratio) > slowestDecay) continue;
    const everyFrame = isEveryFrame(swings);
    const sizes = swings.map((swing) => swing.size);
    const pushed =
      Math.max(...sizes) > 3 * noise && count > 3 ? Math.min(RATIO_SPREAD.byFrames, noise / Math.min(...sizes)) : 0;
    if (!everyFrame && !isWellSampled(swings)) continue;
    const allowed = RATIO_SPREAD.least + RATIO_SPREAD.perDecay * (1 - change) + missedPeak(swings) + pushed;
    if (spread(ratios) > 1 + (everyFrame ? RATIO_SPREAD.everyFrame : allowed)) continue;
    const seconds = swings.map((swing) => swing.seconds);
    if (!everyFrame && (!areEven(seconds, swings, EVEN_RINGING) || mean(seconds) < QUICKEST_SWING)) continue;
    if (everyFrame && count < 4) continue;
    if (ratio > 1 || mean(seconds) > SLOWEST_SHAKE || !beganAtCentre(all)) return { swings, ratio };
  }
  return undefined;
}

/** A spring that arrives from afar has its widest swing first. A shake starts in the middle, with half a swing. */
function beganAtCentre(swings: Swing[]): boolean {
  let widest = swings.length - 1;
  while (widest > 0 && swings[widest].returns && swings[widest - 1].size > swings[widest].size) widest--;
  return (
    widest > 0 && swings[widest].returns && swings[widest].size > HALF_SWING * swings[widest - 1].size && widest < 3
  );
}

/** Whether one way is much quicker than the other: a push, then a slow return. */
const isSawtooth = (swings: Swing[]): boolean =>
  swings.slice(1).every((swing, i) => spread([swing.seconds, swings[i].seconds]) > SAWTOOTH);

/** The latest swings, when they repeat without dying down. A hand sways too, but never so evenly, nor in a sawtooth. */
export function findPumping(all: Swing[]): Swing[] | undefined {
  const swings = lastReturning(all, PUMP.swings);
  if (!swings) return undefined;
  const sizes = spread(swings.map((swing) => swing.size));
  const periods = swings.slice(1).map((swing, i) => swing.seconds + swings[i].seconds);
  if (isEveryFrame(swings)) return sizes < PUMP.everyFrame ? swings : undefined;
  if (blurOf(swings) > mean(periods) / 4) return undefined;
  if (mean(periods) > SLOWEST_PUMP) return undefined;
  const isSlow = swings[0].frames + swings[1].frames >= 6 && mean(periods) > QUICKEST_SAWTOOTH;
  if (isSawtooth(swings) && isSlow) return Math.max(sizes, spread(periods)) < PUMP.sawtooth ? swings : undefined;
  const isEven = areEven(periods, swings, EVEN_PUMP);
  return isEven && mean(periods) > 2 * QUICKEST_SWING && sizes < PUMP.even + missedPeak(swings) ? swings : undefined;
}

/** Swings that are quick and go on without fading, for these seconds. No effect does that to a lens. */
const FLICKER = { slowestSwing: 0.25, seconds: 0.8, fades: 0.7 };

/** The latest swings of a lens, when it flickers. */
export function findFlicker(all: Swing[]): Swing[] | undefined {
  const swings = all.slice(all.findLastIndex((swing) => !swing.returns || swing.seconds > FLICKER.slowestSwing) + 1);
  if (swings.length < PUMP.swings) return undefined;
  const isLong = swings.length === SWINGS_KEPT || sum(swings.map((swing) => swing.seconds)) >= FLICKER.seconds;
  const [early, late] = [swings.slice(0, 2), swings.slice(-2)].map((two) => two[0].size + two[1].size);
  return isLong && late > FLICKER.fades * early ? swings : undefined;
}

/**
 * Whether the goal itself went back and forth during some swings, so that the camera only followed it.
 * Third differences are blind to a goal that travels, speeds up or rounds a bend. Absent with no goal.
 */
export function isDriven(swings: Swing[], shot: readonly Sample[], goalOf: GoalOf): boolean | undefined {
  const start = Math.max(swings[0].from.sample.time, shot[0].time);
  const end = swings[swings.length - 1].to.sample.time;
  const count = 2 * swings.length;
  const goals = Array.from({ length: count + 1 }, (_, i) => goalAt(start + ((end - start) * i) / count, shot, goalOf));
  if (goals.includes(undefined)) return undefined;
  const third = ([a, b, c, d]: Vec3[]): number => length(add(subtract(d, a), scale(subtract(b, c), 3)));
  const most = Math.max(...goals.slice(3).map((_, i) => third(goals.slice(i, i + 4) as Vec3[])));
  return most > DRIVES * mean(swings.map((swing) => swing.size));
}

function goalAt(time: number, shot: readonly Sample[], goalOf: GoalOf): Vec3 | undefined {
  const index = Math.max(
    0,
    Math.min(
      shot.length - 2,
      shot.findLastIndex((sample) => sample.time <= time),
    ),
  );
  const [a, b] = [shot[index], shot[index + 1]];
  const [from, to] = [goalOf(a), goalOf(b)];
  return from && to && lerp(from, to, (time - a.time) / (b.time - a.time));
}

/**
 * For a swing of the error from a goal: when it crossed the goal, if it went well past one that stood still.
 * A goal that turns back is crossed by any camera.
 */
export function findOvershoot(
  swing: Swing,
  shot: readonly Sample[],
  goalOf: GoalOf,
  share: number,
): number | undefined {
  const [from, to] = [swing.from.value, swing.to.value];
  // The camera had already made a step when the goal was first seen to move.
  const past = length(to) / (length(from) + length(swing.from.sample.step));
  if (dot(from, to) > -OVERSHOOT.inLine * length(from) * length(to) || past < share || past > OVERSHOOT.most)
    return undefined;
  const goal = goalOf(swing.to.sample);
  if (!goal || shot[shot.length - 1].time - swing.to.sample.time > OVERSHOOT.turnsBack) return undefined;
  for (let i = shot.length - 1; i >= 0; i--) {
    const then = goalOf(shot[i]);
    if (!then || distance(then, goal) > OVERSHOOT.goalStill * length(to)) return undefined;
    if (shot[i].time < swing.to.sample.time && dot(subtract(shot[i].position, goal), to) <= 0) return shot[i].time;
  }
  return undefined;
}
