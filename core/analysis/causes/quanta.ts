import type { Vec3 } from '../../../protocol/frame';
import { median, spread, sum } from '../../math/statistics';
import { length } from '../../math/vector';
import { isOnGrid } from '../signals/noise';
import type { RoughFrame } from '../signals/roughness';
import type { StepOf } from './clocks';

/** Tests of whether steps come in whole numbers of something: ticks, grid lines or milliseconds. */

/** Three steps are uneven when the least is under this part of the most, and one under this part is a standstill. */
const UNEVEN = 0.85;
const STANDSTILL = 0.02;
/** The part of a tick by which a step may be off, since speed changes from tick to tick. */
const TICK_TOLERANCE = 0.08;
const MOST_TICKS_A_FRAME = 4;
/** A model must fit this part of the uneven frames, which must be this part of all the rough ones. */
const FITS = { ofUneven: 0.8, ofAll: 0.15 };
/** Axes whose roughness is within this part of the roughest's are as rough. A diagonal must not hang on which is first. */
const AS_ROUGH = 0.99;
/** A grid this many times finer than the roughness did not cause it, and nobody rounds to a fifth of the picture. */
const GRID = { finest: 6, coarsest: 5 };
/** Seconds. Browsers and `Date.now` round their clocks to these. */
const CLOCK_GRAINS = [0.001, 0.002];
/** Speeds within this part are one speed, if that is this part of how they differed. A millisecond is 3% of a frame at 30 Hz. */
const SAME_SPEED = 0.012;
const EVENS_OUT = 0.2;

export const stepsOf = (frame: RoughFrame, stepOf: StepOf): Vec3[] => frame.samples.slice(1).map(stepOf);

export function standsStill(frame: RoughFrame, stepOf: StepOf): boolean {
  const lengths = stepsOf(frame, stepOf).map(length);
  return Math.min(...lengths) < STANDSTILL * Math.max(...lengths);
}

const fitsMost = (fitting: number, uneven: number, all: number): boolean =>
  fitting >= Math.max(2, FITS.ofUneven * uneven, FITS.ofAll * all);

/** Metres in one tick, when most steps are a small whole number of ticks, and not always the same number. A finer tick did not cause the roughness. */
export function tickOf(frames: RoughFrame[], stepOf: StepOf): number | undefined {
  const triples = frames.map((frame) => stepsOf(frame, stepOf).map(length));
  const uneven = triples.filter((lengths) => Math.min(...lengths) < UNEVEN * Math.max(...lengths));
  const ticks = uneven.flatMap((lengths) => {
    const least = Math.min(...lengths.filter((step) => step > STANDSTILL * Math.max(...lengths)));
    const isTick = (tick: number): boolean =>
      tick < Infinity && lengths.every((step) => Math.abs(step / tick - Math.round(step / tick)) < TICK_TOLERANCE);
    return Array.from({ length: MOST_TICKS_A_FRAME }, (_, i) => least / (i + 1)).find(isTick) ?? [];
  });
  const tick = fitsMost(ticks.length, uneven.length, frames.length) ? median(ticks) : 0;
  return tick > median(frames.map((frame) => frame.meters)) / MOST_TICKS_A_FRAME ? tick : undefined;
}

/** Metres between grid lines, when the steps along the roughest axis are all whole numbers of them. */
export function gridOf(frames: RoughFrame[], stepOf: StepOf): number | undefined {
  const triples = frames.map((frame) => stepsOf(frame, stepOf));
  const changes = [0, 1, 2].map((axis) =>
    triples.flatMap(([a, b, c]) => [Math.abs(b[axis] - a[axis]), Math.abs(c[axis] - b[axis])]),
  );
  const roughness = changes.map(sum);
  const axes = [0, 1, 2].filter((axis) => roughness[axis] > AS_ROUGH * Math.max(...roughness));
  const steps = axes.flatMap((axis) => triples.flat().map((step) => Math.abs(step[axis])));
  const finest = median(frames.map((frame) => frame.meters)) / GRID.finest;
  const least = Math.min(...[...axes.flatMap((axis) => changes[axis]), ...steps].filter((size) => size > finest));
  // No step, nor change of step, need be of just one line.
  const grid = [least, least / 2].find((size) => size > finest && steps.every((step) => isOnGrid(step, size)));
  return grid !== undefined && grid < frames[0].viewHeight / GRID.coarsest ? grid : undefined;
}

/** Seconds, when the steps are of one speed once each frame's length is rounded up or down to whole numbers of them. */
export function clockGrainOf(frames: RoughFrame[], stepOf: StepOf): number | undefined {
  return CLOCK_GRAINS.find((grain) => {
    const fitting = frames.filter(({ samples }) => {
      const own = spread(samples.slice(1).map((sample) => length(stepOf(sample)) / sample.dt)) - 1;
      const [a, b, c] = samples.slice(1).map((sample) => {
        const counts = [Math.floor(sample.dt / grain), Math.ceil(sample.dt / grain)];
        return counts.map((count) => length(stepOf(sample)) / count);
      });
      return a.some((x) => b.some((y) => c.some((z) => spread([x, y, z]) - 1 < Math.min(SAME_SPEED, EVENS_OUT * own))));
    });
    return fitsMost(fitting.length, frames.length, frames.length);
  });
}
