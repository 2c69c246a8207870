import type { Vec3 } from '../../../protocol/frame';
import { clamp, isPositive } from '../../math/scalar';

/** The part of a sample that these estimates need. */
interface Timed {
  dt: number;
  dtError: number;
}

interface Logged {
  step: Vec3;
  targetStep: Vec3;
  target?: object;
  camera: { rotation?: number[]; orthoHeight?: number };
}

/** Correct smoothing feels about this part of a change in dt, since it only knows where its goal is now. */
const FELT_BY_SMOOTHING = 0.3;
/** The part of a grid's spacing by which a number on it may be off, after arithmetic in 32 bits. */
const GRID_TOLERANCE = 0.02;
/** Logs are written with these last places. Finer ones are below every threshold. */
const LAST_PLACES = [0.01, 0.001];
/** Radians by which a rotation may be off, for each unit of error in the parts of its quaternion. */
const RADIANS_PER_PART = 4;

/** So many steps lie on no grid by chance, and a remainder under these metres is arithmetic's. */
const GRID_STEPS = 10;
const NO_REMAINDER = 1e-6;

export const isOnGrid = (value: number, grain: number): boolean =>
  Math.abs(value / grain - Math.round(value / grain)) < GRID_TOLERANCE;

/** The part of a step by which faultless motion may be off, among some frames, for their lengths and the doubt in those. */
export function stepUncertainty(frames: readonly Timed[]): number {
  let [shortest, longest] = [Infinity, 0];
  for (const { dt } of frames) {
    if (dt === 0) continue;
    shortest = Math.min(shortest, dt);
    longest = Math.max(longest, dt);
  }
  return FELT_BY_SMOOTHING * clamp(longest / shortest - 1, 0, 1) + timeUncertainty(frames);
}

/** The part of a step by which any motion may seem to be off, for the doubt in the frames' lengths alone. */
export function timeUncertainty(frames: readonly Timed[]): number {
  return frames.reduce((most, { dt, dtError }) => (dt > 0 ? Math.max(most, dtError / dt) : most), 0);
}

/** Metres of which the latest steps are all whole numbers, along the axis of the last. Next to nothing when there is no grid. */
export function gridOfSteps(samples: readonly Pick<Logged, 'step'>[]): number {
  const latest = samples.slice(-GRID_STEPS).map(({ step }) => step.map(Math.abs));
  const last = latest[latest.length - 1];
  const axis = last.indexOf(Math.max(...last));
  const divisor = (a: number, b: number): number =>
    b < NO_REMAINDER ? a : divisor(b, Math.abs(a - b * Math.round(a / b)));
  const grid = latest.map((step) => step[axis]).reduce(divisor, 0);
  // Steps that are all alike, or one or two frames' worth, say nothing of a grid.
  return new Set(latest.map((step) => Math.round(step[axis] / grid))).size > 2 || grid < last[axis] / 2 ? grid : 0;
}

/** The last place that a log kept of positions, in metres, and of rotations, in radians. 0 where it kept all. */
export function logGrain(samples: readonly Logged[], unitsPerMeter: number): { position: number; rotation: number } {
  const [first] = samples;
  const steps = samples.flatMap(({ step, targetStep }) => [...step, ...targetStep]);
  // A flat game with no target may well be snapping to a hundred pixels a unit.
  const isPixels = isPositive(first.camera.orthoHeight) && !first.target;
  return {
    position: isPixels ? 0 : lastPlaceOf(steps.map((part) => part * unitsPerMeter)) / unitsPerMeter,
    rotation: RADIANS_PER_PART * lastPlaceOf(samples.flatMap(({ camera }) => camera.rotation ?? [])),
  };
}

/** Whether a log seems to have kept only two or three decimals of these. */
export const isRounded = (numbers: number[] = []): boolean => numbers.every((value) => isOnGrid(value, LAST_PLACES[1]));

/** Round numbers, and a camera at rest, are on every grid, and show nothing. */
function lastPlaceOf(numbers: number[]): number {
  const areAllOn = (grain: number): boolean => numbers.every((value) => isOnGrid(value, grain));
  return LAST_PLACES.find((place) => areAllOn(place) && !areAllOn(2 * place) && !areAllOn(5 * place)) ?? 0;
}
