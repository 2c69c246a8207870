import type { CameraSample, Frame } from '../../../protocol/frame';
import { isPositive } from '../../math/scalar';
import { distance } from '../../math/vector';
import { sightOf } from '../../model/sight';
import type { World } from '../../model/world';
import type { ViewCheck } from '../rule';
import { isOutOfView } from './framing';
import { continueFrom, readSample, type Sample } from './sample';

/** How much of a shot the rules can look back on: at least 3.5 s at 144 Hz. */
const HISTORY = 512;
/** How many of the latest samples keep their frame, for finding causes. */
const FRAMES_KEPT = 8;
/** Seconds between tests of the line of sight, which cost more than all the rest. */
const SIGHT_INTERVAL = 0.045;
/** Times are often logged to the millisecond, so a `dt` that agrees this well is the better figure. */
const CLOCK_GRAIN = 0.0011;

/** One camera for as long as it is on screen: its recent samples, and the rules that watch it. */
export class View {
  /** The latest valid sample. */
  latest: Sample | undefined;
  private shot: Sample[] = [];
  private sightTime = -Infinity;

  constructor(
    private readonly world: World,
    private readonly checks: ViewCheck[],
  ) {}

  /** `afterGap` says that frames are missing just before this one. */
  push(frame: Frame, camera: CameraSample, afterGap: boolean): Sample | undefined {
    const sample = readSample(frame, camera, this.world.space);
    if (!sample || afterGap || camera.cut) this.shot = [];
    if (!sample) return undefined;
    const before = this.shot.at(-1);
    this.latest = sample;
    if (before) {
      const elapsed = frame.time - before.time;
      const exact = isPositive(frame.dt) && Math.abs(frame.dt - elapsed) < CLOCK_GRAIN;
      const dt = exact ? (frame.dt as number) : elapsed;
      if (dt > 0) continueFrom(before, sample, dt);
      // With no time passed there is no motion to judge, and a move can only start a new shot.
      else if (distance(before.position, sample.position) > 0) this.shot = [];
      else return Object.assign(sample, { sight: before.sight });
    }
    this.frameTarget(sample, before);
    const { shot } = this;
    if (shot.push(sample) > 2 * HISTORY) shot.splice(0, HISTORY);
    if (shot.length > FRAMES_KEPT) shot[shot.length - FRAMES_KEPT - 1].frame = undefined;
    for (const check of this.checks) check(sample, shot);
    return sample;
  }

  private frameTarget(sample: Sample, before: Sample | undefined): void {
    const { target } = sample;
    if (!target || target.embodied) return;
    sample.offScreen = target.local && isOutOfView(sample, target.local, target.radius ?? 0, this.world.space);
    if (sample.dt > 0 && sample.time - this.sightTime < SIGHT_INTERVAL) {
      sample.sight = before?.sight;
      return;
    }
    this.sightTime = sample.time;
    sample.sight = sightOf(sample, target, this.world);
  }
}
