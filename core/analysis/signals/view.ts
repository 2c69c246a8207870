import type { CameraSample, Frame } from '../../../protocol/frame';
import { isPositive } from '../../math/scalar';
import { distance } from '../../math/vector';
import { sightOf } from '../../model/sight';
import type { World } from '../../model/world';
import { ClockNoise } from './clock';
import { isOutOfView } from './framing';
import { HabitWatcher } from './habits';
import { continueFrom, readSample, type Sample } from './sample';
import { Traits } from './traits';

/**
 * It gets each sample, and the last few seconds of the shot, which end with it. A shot is unbroken: a cut, missing
 * frames or an invalid pose starts a new one, whose first sample has a `dt` of 0.
 */
export type ViewCheck = (sample: Sample, shot: readonly Sample[]) => void;

/** How much of a shot the rules can look back on: at least 3.5 s at 144 Hz. */
const HISTORY = 512;
/** How many of the latest samples keep their frame, for finding causes: a snap of the boom at 144 Hz, and its edges. */
const FRAMES_KEPT = 16;
/** Seconds between tests of the line of sight, which cost more than all the rest. */
const SIGHT_INTERVAL = 0.045;
/** Seconds. Times are often logged to the millisecond, so a `dt` that agrees this well is the better figure. */
const CLOCK_GRAIN = 0.0011;
/** Seconds. No game draws a million frames a second. */
const SHORTEST_FRAME = 1e-6;
/** A coarse clock gives this many frames one time at most. More than that, and time has stopped. */
const MOST_AT_ONE_TIME = 16;

/** One camera for as long as it is on screen: its recent samples, and the detectors that watch it. */
export class View {
  /** The latest valid sample. */
  latest: Sample | undefined;
  private shot: Sample[] = [];
  private sightTime = -Infinity;
  private repeats = 0;
  private isPlaced = false;
  private readonly clock = new ClockNoise();
  private readonly habits = new HabitWatcher();

  constructor(
    private readonly world: World,
    private readonly checks: ViewCheck[],
    private readonly traits = new Traits(),
  ) {}

  /** `isNewShot` says that it does not continue the frame before, as when frames are missing. */
  push(frame: Frame, camera: CameraSample, isNewShot: boolean): Sample | undefined {
    const sample = readSample(frame, camera, this.world.space, this.traits);
    if (!sample || isNewShot || camera.cut || this.isFirstPlaced(sample)) this.shot = [];
    if (!sample) return undefined;
    const before = this.shot.at(-1);
    this.latest = sample;
    if (before && !this.follow(before, sample, frame)) return Object.assign(sample, { sight: before.sight });
    this.frameTarget(sample, before);
    const { shot } = this;
    if (shot.push(sample) > 2 * HISTORY) shot.splice(0, HISTORY);
    if (shot.length > FRAMES_KEPT) shot[shot.length - FRAMES_KEPT - 1].frame = undefined;
    this.habits.push(sample, shot);
    for (const check of this.checks) check(sample, shot);
    return sample;
  }

  /** While a game loads, its camera waits at the engine's default pose with nothing to look at. The scene opens after that. */
  private isFirstPlaced({ position, pivot, target }: Sample): boolean {
    const { latest } = this;
    if (!latest || this.isPlaced) return false;
    const moved = distance(latest.position, position) > 0;
    this.isPlaced = moved || latest.pivot !== undefined || latest.target !== undefined;
    return moved && !latest.pivot && !latest.target && (pivot ?? target) !== undefined;
  }

  /** Returns whether the sample is one to judge. With no time passed it is not, and the next step takes in its move. */
  private follow(before: Sample, sample: Sample, frame: Frame): boolean {
    const elapsed = frame.time - before.time;
    // An engine that clamps or smooths its step moves the game by that, and not by the time that passed.
    const isEngines = this.world.hello?.dtFrom === 'engine';
    const isDeclared = isPositive(frame.dt) && (isEngines || Math.abs(frame.dt - elapsed) < CLOCK_GRAIN);
    const dt = isDeclared ? (frame.dt as number) : elapsed;
    if (dt >= SHORTEST_FRAME) {
      continueFrom(before, sample, dt);
      sample.dtError = this.clock.push(dt, isDeclared);
      // Which of the frames of one time came first is down to chance.
      if (this.repeats > 0 && this.repeats < MOST_AT_ONE_TIME) sample.dtError += dt / (this.repeats + 1);
      this.repeats = 0;
      return true;
    }
    const isStopped = ++this.repeats >= MOST_AT_ONE_TIME || frame.timeScale === 0 || frame.held;
    if (!isStopped || distance(before.position, sample.position) === 0) return false;
    this.shot = [];
    return true;
  }

  private frameTarget(sample: Sample, before: Sample | undefined): void {
    const { target } = sample;
    if (target?.embodied) return;
    if (target?.local) sample.offScreen = isOutOfView(sample, target.local, target.radius ?? 0, this.world.space);
    if (sample.dt > 0 && sample.time - this.sightTime < SIGHT_INTERVAL) {
      sample.sight = target && before?.sight;
      return;
    }
    this.sightTime = sample.time;
    sample.sight = target && sightOf(sample, target, this.world);
    this.habits.lookBehind(sample, this.world);
  }
}
