import type { Vec3 } from '../../protocol/frame';
import { mean, spread } from '../math/statistics';
import { add, distance, dot, length, lerp, scale, subtract } from '../math/vector';
import { SPARSE } from './jump';
import type { Sample } from './signals/sample';
import type { Swing } from './signals/swings';

export type GoalOf = (sample: Sample) => Vec3 | undefined;

/** Seconds. Swings quicker than this, at 5.5 Hz, are a shake effect and not a spring. */
const QUICKEST_SWING = 0.09;
/** Seconds. Down to 3 Hz, swings that start from the middle are still taken for a shake effect. */
const SLOWEST_SHAKE = 0.16;
/** Seconds. Slower back-and-forth is a move that someone meant. */
const SLOWEST_PUMP = 2.2;

/** How many swings prove ringing, for each of them at most this part of the one before. */
const PROOFS = [
  [5, 0.97],
  [4, 0.8],
  [3, 0.55],
  [2, 0.4],
];

const isEveryFrame = (swings: Swing[]): boolean => swings.every((swing) => swing.frames === 1);
const ratiosOf = (swings: Swing[]): number[] => swings.slice(1).map((swing, i) => swing.size / swings[i].size);

const blurOf = (swings: Swing[]): number => Math.max(...swings.map((swing) => swing.blur));

/** The part of a swing that frames can miss by falling either side of its peak. */
const missedPeak = (swings: Swing[]): number =>
  Math.min(0.2, 5 * (blurOf(swings) / mean(swings.map((swing) => swing.seconds))) ** 2);

/** A swing of a few samples shows nothing of its shape, and one of several seconds is a manoeuvre. */
const isWellSampled = (swings: Swing[]): boolean =>
  swings.every((swing) => swing.seconds < SLOWEST_PUMP) &&
  mean(swings.map((swing) => swing.frames)) >= 2.5 &&
  blurOf(swings) < SPARSE;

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
    const pushed = Math.max(...sizes) > 3 * noise && count > 3 ? Math.min(0.3, noise / Math.min(...sizes)) : 0;
    if (!everyFrame && !isWellSampled(swings)) continue;
    if (spread(ratios) > 1 + (everyFrame ? 0.03 : 0.015 + 0.1 * (1 - change) + missedPeak(swings) + pushed)) continue;
    const seconds = swings.map((swing) => swing.seconds);
    const isEven = Math.max(...seconds) - Math.min(...seconds) <= 0.05 * mean(seconds) + 1.5 * blurOf(swings);
    if (!everyFrame && (!isEven || mean(seconds) < QUICKEST_SWING)) continue;
    if (everyFrame && count < 4) continue;
    if (ratio > 1 || mean(seconds) > SLOWEST_SHAKE || !beganAtCentre(all)) return { swings, ratio };
  }
  return undefined;
}

/** A spring that arrives from afar has its widest swing first. A shake starts in the middle, with half a swing. */
function beganAtCentre(swings: Swing[]): boolean {
  let widest = swings.length - 1;
  while (widest > 0 && swings[widest].returns && swings[widest - 1].size > swings[widest].size) widest--;
  return widest > 0 && swings[widest].returns && swings[widest].size > 0.3 * swings[widest - 1].size && widest < 3;
}

/** Whether one way is much quicker than the other: a push, then a slow return. */
export const isSawtooth = (swings: Swing[]): boolean =>
  swings.slice(1).every((swing, i) => spread([swing.seconds, swings[i].seconds]) > 2.5);

/** The latest swings, when they repeat without dying down. A hand sways too, but never so evenly, nor in a sawtooth. */
export function findPumping(all: Swing[]): Swing[] | undefined {
  const swings = lastReturning(all, 5);
  if (!swings) return undefined;
  const sizes = spread(swings.map((swing) => swing.size));
  const periods = swings.slice(1).map((swing, i) => swing.seconds + swings[i].seconds);
  if (isEveryFrame(swings)) return sizes < 1.1 ? swings : undefined;
  if (blurOf(swings) > mean(periods) / 4) return undefined;
  if (mean(periods) > SLOWEST_PUMP) return undefined;
  const isSlow = swings[0].frames + swings[1].frames >= 6 && mean(periods) > 1.5 * QUICKEST_SWING;
  if (isSawtooth(swings) && isSlow) return sizes < 2 && spread(periods) < 2 ? swings : undefined;
  const isEven = Math.max(...periods) - Math.min(...periods) < 0.02 * mean(periods) + 2 * blurOf(swings);
  return isEven && mean(periods) > 2 * QUICKEST_SWING && sizes < 1.03 + missedPeak(swings) ? swings : undefined;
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
  return most > 0.3 * mean(swings.map((swing) => swing.size));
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
  if (dot(from, to) > -0.9 * length(from) * length(to) || past < share || past > 0.95) return undefined;
  const goal = goalOf(swing.to.sample);
  // An overshoot turns back by itself; a camera that stays there was pushed.
  if (!goal || shot[shot.length - 1].time - swing.to.sample.time > 0.45) return undefined;
  for (let i = shot.length - 1; i >= 0; i--) {
    const then = goalOf(shot[i]);
    if (!then || distance(then, goal) > 0.1 * length(to)) return undefined;
    if (shot[i].time < swing.to.sample.time && dot(subtract(shot[i].position, goal), to) <= 0) return shot[i].time;
  }
  return undefined;
}
