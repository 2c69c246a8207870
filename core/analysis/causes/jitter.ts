import { mean, median, sum } from '../../math/statistics';
import { add, dot, length, scale, subtract } from '../../math/vector';
import { isOnGrid } from '../signals/noise';
import { isFirstPerson, type RoughFrame } from '../signals/roughness';
import { isFlat, type Sample } from '../signals/sample';
import { EXACT_FIT, GOOD_FIT, misfitBy, oneFrameLate, perFrame, type StepOf } from './clocks';
import type { CauseOf, Mover } from './kinds';
import { clockGrainOf, gridOf, standsStill, stepsOf, tickOf } from './quanta';

type Cause = CauseOf<'jitter'>;
/** The steps are plainly a machine's, but more than one mechanism would give them. */
export const MECHANICAL = 'mechanical';

/** Whatever has this part of a frame's roughness has a hand in it. */
const HAS_A_HAND = 0.4;
/** One tick of a slow clock shakes a smoothed camera for several frames, so the target need be rough in only so many. */
const BY_TARGET = { frames: 5, share: 0.25 };
/** A turn with this part of the position's roughness may be a mouse's. */
const TURNS_TOO = 0.2;
/** A thing that goes back on itself in this part of its rough frames shakes. */
const REVERSES = 0.4;
/** It goes back by this part of its roughness at least, which a change of speed alone does not give. */
const GOES_BACK = 0.04;

/** One standstill, which may be chance, is seen from this many frames. */
const IN_ONE_STALL = 3;
/** Metres. Floats far from the origin snap to a finer grid than this, and a round grid of a game's own is coarser. */
const COARSEST_FLOAT = 0.07;
const FINEST_ROUND_GRID = 0.009;
/** Doublings by which a grid may be off a power of two. */
const POWER_OF_TWO = 0.002;
/** A late camera makes whole numbers of its target's steps, within this, in this part of its frames. */
const WHOLE_STEPS = { within: 0.04, share: 0.9 };

const cameraStep: StepOf = (sample) => sample.step;
const targetStep: StepOf = (sample) => sample.targetStep;
const turnStep: StepOf = (sample) => sample.turn;

/**
 * Why a stretch of frames was rough, found by trying each mechanism's own model on them. `recent` is the latest samples,
 * rough or not.
 */
export function causeOfJitter(
  frames: RoughFrame[],
  recent: Sample[],
  unitsPerMeter: number,
): Cause | typeof MECHANICAL | undefined {
  const byTarget = framesOfTarget(frames);
  return byTarget ? blameTarget(byTarget, recent, unitsPerMeter) : blameCamera(frames, recent, unitsPerMeter);
}

/** For shaking that goes on with no mechanism found: the camera only passes on what its target does. */
export function targetShakes(frames: RoughFrame[]): Cause | undefined {
  const target = frames[0].samples[2].target?.name;
  const byTarget = framesOfTarget(frames);
  if (target === undefined || !byTarget || byTarget.length < frames.length / 2) return undefined;
  return { kind: 'target-shakes', target, targetShake: median(byTarget.map((frame) => frame.target)) / 2 };
}

function framesOfTarget(frames: RoughFrame[]): RoughFrame[] | undefined {
  const rough = frames.filter((frame) => frame.target > HAS_A_HAND * frame.meters);
  return rough.length >= Math.max(BY_TARGET.frames, BY_TARGET.share * frames.length) ? rough : undefined;
}

function blameTarget(frames: RoughFrame[], recent: Sample[], unitsPerMeter: number): Cause | undefined {
  const { target, traits } = frames[0].samples[2];
  const who = target?.name;
  if (frames.filter((frame) => reverses(frame, targetStep)).length > REVERSES * frames.length)
    return targetShakes(frames);
  // One that is wedged moves and stops in turn too.
  const tick = traits.followsDt ? undefined : tickOf(frames, targetStep);
  const grid = gridOf(frames, targetStep);
  const isPixels = grid !== undefined && isBinary(grid, frames, unitsPerMeter);
  // At about a pixel a frame, rounded steps are all alike too.
  if (!tick && !isPixels && !traits.followsDt && misfitBy(perFrame, recent, targetStep) < GOOD_FIT)
    return unevenDt(who, frames);
  const clockGrain = clockGrainOf(frames, targetStep);
  if (clockGrain) return { kind: 'coarse-clock', clockGrain };
  if (tick && !isPixels) return slowerClock(who, frames, targetStep, tick);
  return grid && (isPixels || isRound(grid, unitsPerMeter)) ? { kind: 'rounding', who, grid } : undefined;
}

function blameCamera(
  frames: RoughFrame[],
  recent: Sample[],
  unitsPerMeter: number,
): Cause | typeof MECHANICAL | undefined {
  const mostly = (test: (frame: RoughFrame) => boolean): boolean => frames.filter(test).length > frames.length / 2;
  const sample = frames[0].samples[2];
  const moves = mostly((frame) => frame.camera > HAS_A_HAND * frame.meters);
  const stalls =
    frames.filter((frame) => standsStill(frame, cameraStep) && stopsBehindTarget(frame)).length > IN_ONE_STALL;
  const pace = median(frames.map((frame) => length(frame.samples[2].targetStep)));
  // A mouse reports in whole counts and at its own rate, which can pass for any of the mechanisms below.
  const maySteer =
    mostly((frame) => frame.turn > TURNS_TOO * frame.camera) &&
    !(pace > 0 && stalls) &&
    !(moves && isFirstPerson(sample));
  const tick = moves && !maySteer ? tickOf(frames, cameraStep) : undefined;
  const [asLate, asFixed] = [oneFrameLate, perFrame].map((clock) =>
    misfitBy(clock, recent, moves ? cameraStep : turnStep),
  );
  if (Math.min(asLate, asFixed) < (maySteer ? EXACT_FIT : GOOD_FIT)) {
    if (asLate < asFixed) return { kind: 'update-order', isSteady: true };
    if (!tick) return unevenDt(undefined, frames);
  }
  if (!moves || mostly((frame) => reverses(frame, cameraStep))) return undefined;

  const clockGrain = maySteer ? undefined : clockGrainOf(frames, cameraStep);
  if (clockGrain) return { kind: 'coarse-clock', clockGrain };
  const grid = gridOf(frames, cameraStep);
  const rounding: Cause | undefined = grid ? { kind: 'rounding', who: undefined, grid } : undefined;
  if (grid && isBinary(grid, frames, unitsPerMeter)) return rounding;
  if (skipsAndCatchesUp(frames)) return { kind: 'update-order', isSteady: false };
  if (grid && (sample.target || !tickOf(frames, cameraStep)) && (isRound(grid, unitsPerMeter) || !maySteer))
    return rounding;
  if (!tick || !(stalls || isFirstPerson(sample) || (!sample.target && frames.every(({ turn }) => turn === 0))))
    return undefined;
  // Along an axis, at one speed, ticks and a grid give the same steps. Only a flat view is snapped to one on purpose.
  return grid && isFlat(sample) ? MECHANICAL : slowerClock(undefined, frames, cameraStep, tick);
}

/** A boom that snaps in and out makes the frames between look still, though the camera keeps up with its target. */
const stopsBehindTarget = ({ samples }: RoughFrame): boolean =>
  samples.some(({ step, targetStep }) => length(step) <= length(targetStep) / 2 || length(targetStep) === 0);

/** Whether it went back on itself, along the line of its roughness. Ticks and grids only ever make a thing wait. */
function reverses(frame: RoughFrame, stepOf: StepOf): boolean {
  const [before, at, after] = stepsOf(frame, stepOf);
  const line = subtract(scale(at, 2), add(before, after));
  const margin = GOES_BACK * dot(line, line);
  return dot(at, line) > margin && Math.min(dot(before, line), dot(after, line)) < -margin;
}

/** Pixels and floats snap to powers of two. A physics step is that small and that round only by chance. */
function isBinary(grid: number, [{ samples }]: RoughFrame[], unitsPerMeter: number): boolean {
  const isPower = (size: number): boolean => Math.abs(Math.log2(size) - Math.round(Math.log2(size))) < POWER_OF_TWO;
  return (isFlat(samples[2]) || grid < COARSEST_FLOAT) && [grid, grid * unitsPerMeter].some(isPower);
}

function isRound(grid: number, unitsPerMeter: number): boolean {
  return [grid, grid * unitsPerMeter].some((size) => isOnGrid(Math.max(size, 1 / size), 1) && size > FINEST_ROUND_GRID);
}

/** Whether the camera makes none, one or two of its target's steps in each frame, and each of these sometimes. */
function skipsAndCatchesUp(frames: RoughFrame[]): boolean {
  const counts = frames.flatMap(({ samples }) =>
    samples.map(({ step, targetStep }) => length(step) / length(targetStep)),
  );
  const near = [0, 1, 2].map((whole) => counts.filter((count) => Math.abs(count - whole) < WHOLE_STEPS.within).length);
  return Math.min(...near) > 0 && sum(near) > WHOLE_STEPS.share * counts.length;
}

function slowerClock(who: Mover, frames: RoughFrame[], stepOf: StepOf, tickLength: number): Cause {
  const frameRate = 1 / mean(frames.map((frame) => frame.samples[2].dt));
  return {
    kind: 'target-clock',
    who,
    tickLength,
    frameRate,
    stalls: frames.some((frame) => standsStill(frame, stepOf)),
  };
}

function unevenDt(who: Mover, frames: RoughFrame[]): Cause {
  const dts = frames.flatMap((frame) => frame.samples.map((sample) => sample.dt));
  return { kind: 'uneven-dt', who, shortestDt: Math.min(...dts), longestDt: Math.max(...dts) };
}
