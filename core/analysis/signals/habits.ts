import { length } from '../../math/vector';
import type { World } from '../../model/world';
import { probeOf } from './probe';
import type { Sample } from './sample';
import { blocksCameraOf, isBoomBlocked, skinBehind } from './solids';

/** Degrees in a frame: more than the rounding of any log. */
const A_REAL_TURN = 0.05;
/** m/s. Slower motion may stand still in a frame by rounding alone. */
const A_REAL_MOVE = 0.3;
/** A step of this part of those around it is a standstill: a camera may ease on a little while its parent waits. */
const STANDSTILL = 0.05;
/** A speed that holds within this part while dt changes by that one, in so many such frames in a row, goes by dt. */
const FOLLOWS_DT = { within: 0.02, change: 0.08, frames: 4 };
/** A body that is wedged for a moment stalls up to this often. After more, it is on a clock of its own after all. */
const WEDGED_STALLS = 40;
/** Metres that a target must go by itself to show a dead zone. */
const DEAD_ZONE = 0.1;
/** A boom is held in when it is this part of its full length, with a surface just behind the camera. */
const HELD_IN = 0.85;
/** Seconds. A camera that only passes through a wall is that near to it for less. */
const HELD_FOR = 0.4;

/** Looks in a row: about half a second. */
const STEADY_PROBE = 10;

/** Watches one camera for its traits. */
export class HabitWatcher {
  private targetWentAlone = 0;
  private framesFollowingDt = 0;
  private stallsSinceDt = 0;
  private looksWithProbe = 0;
  private fullBoom = 0;
  private heldSince = Infinity;

  push(sample: Sample, shot: readonly Sample[]): void {
    const { traits, step, turn, targetStep, rotation, dt, time } = sample;
    if (dt === 0) return;
    const stands = length(step) === 0;
    if (rotation) traits.attitudes.push(rotation, turn, step, dt);
    traits.pointer.push(sample.input, turn[1]);
    if (stands && !sample.pivot && length(turn) > A_REAL_TURN) traits.turnedInPlaceAt = time;
    this.targetWentAlone = stands ? this.targetWentAlone + length(targetStep) : 0;
    traits.hasDeadZone ||= this.targetWentAlone > DEAD_ZONE;
    if (shot.length < 3) return;
    this.watchDt(sample, shot[shot.length - 2]);

    const [older, before] = [shot[shot.length - 3], shot[shot.length - 2]];
    const stalls = (key: 'step' | 'targetStep'): boolean =>
      length(before[key]) < STANDSTILL * Math.min(length(older[key]), length(sample[key])) &&
      length(older[key]) > A_REAL_MOVE * older.dt &&
      length(sample[key]) > A_REAL_MOVE * dt;
    if (!stalls('step') && !stalls('targetStep')) return;
    traits.hasStalled = true;
    if (++this.stallsSinceDt > WEDGED_STALLS) traits.followsDt = false;
  }

  private watchDt({ targetStep, dt, traits }: Sample, before: Sample): void {
    const speed = length(targetStep) / dt;
    if (speed < A_REAL_MOVE || Math.abs(dt / before.dt - 1) < FOLLOWS_DT.change) return;
    const isKept = Math.abs(length(before.targetStep) / before.dt / speed - 1) < FOLLOWS_DT.within;
    this.framesFollowingDt = isKept ? this.framesFollowingDt + 1 : 0;
    if (this.framesFollowingDt < FOLLOWS_DT.frames) return;
    traits.followsDt = true;
    this.stallsSinceDt = 0;
  }

  /** It casts a ray, so it is asked only now and then. */
  lookBehind(sample: Sample, { level, space }: World): void {
    const { traits, pivot, boom, position, time } = sample;
    if (!pivot || !boom || (traits.avoidsLevel && traits.probesSteadily)) return;
    const probe = probeOf(sample, space);
    this.looksWithProbe = probe ? this.looksWithProbe + 1 : 0;
    traits.probesSteadily ||= this.looksWithProbe >= STEADY_PROBE;
    if (traits.avoidsLevel) return;
    this.fullBoom = sample.input.wheeled ? boom : Math.max(this.fullBoom, boom);
    const isHeld =
      boom < HELD_IN * this.fullBoom &&
      level.between(position, skinBehind(position, pivot, boom), blocksCameraOf(sample)) !== undefined &&
      !isBoomBlocked(sample, pivot, level);
    this.heldSince = isHeld ? Math.min(this.heldSince, time) : Infinity;
    traits.avoidsLevel = time - this.heldSince > HELD_FOR || probe?.hit !== undefined;
  }
}
