import type { Vec3 } from '../../../../protocol/frame';
import { distance, dot, length, scale, subtract } from '../../../math/vector';
import type { Sample } from '../../signals/sample';

/** m/s. Creeping is slower than a pan that someone meant, and keeps this part of its pace, as an ease does not. */
const CREEP = { fastest: 0.3, keepsPace: 0.8 };
/** The cosine of 25°. A creep keeps its direction. */
const STRAIGHT = 0.9;
/** m/s by which the goal's speed may change. A follow falls behind one that speeds up. */
const SAME_SPEED = 0.01;
/** Seconds between looks. */
const LOOK_EVERY = 0.5;

const goalOf = ({ desired, target }: Sample): Vec3 | undefined => desired ?? target?.position;

/** Metres from where it should be: from its desired position, or else of its target from the middle of the view. */
function errorOf({ position, desired, target }: Sample): Vec3 | undefined {
  if (desired) return subtract(position, desired);
  return target?.local && !target.embodied ? [target.local[0], target.local[1], 0] : undefined;
}

/** Finds a camera that slides steadily away from its goal, or off its target, with nothing to move it. */
export class CreepFinder {
  private last: Sample | undefined;
  private run: { first: Sample; pace: Vec3; goalSpeed: number } | undefined;

  /** Since when it has crept, and by how many metres. */
  push(sample: Sample): { start: number; distance: number } | undefined {
    if (sample.dt === 0 || sample.aiming || sample.blending) [this.last, this.run] = [sample, undefined];
    const { last = sample } = this;
    const seconds = sample.time - last.time;
    if (seconds < LOOK_EVERY) return undefined;
    this.last = sample;
    const [was, now, from, to] = [errorOf(last), errorOf(sample), goalOf(last), goalOf(sample)];
    const earlier = this.run;
    this.run = undefined;
    if (!was || !now || !from || !to) return undefined;
    const pace = scale(subtract(now, was), 1 / seconds);
    const goalSpeed = distance(from, to) / seconds;
    const run = earlier ?? { first: last, pace, goalSpeed };
    // A goal that walks off from a camera that stands still has not been crept from.
    const isOwn = distance(sample.position, last.position) > distance(now, was) / 2;
    const keepsOn =
      dot(pace, run.pace) > STRAIGHT * length(pace) * length(run.pace) &&
      length(pace) > CREEP.keepsPace * length(run.pace);
    const creeps = isOwn && keepsOn && length(pace) < CREEP.fastest && Math.abs(goalSpeed - run.goalSpeed) < SAME_SPEED;
    this.run = creeps ? run : undefined;
    return this.run && { start: run.first.time, distance: length(now) - length(errorOf(run.first) ?? now) };
  }
}
