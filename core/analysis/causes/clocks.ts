import type { Vec3 } from '../../../protocol/frame';
import { sum } from '../../math/statistics';
import { misfit } from '../signals/roughness';
import type { Sample } from '../signals/sample';

export type StepOf = (sample: Sample) => Vec3;
/** How long a sample's step is taken to last. */
type Clock = (sample: Sample, before: Sample) => number;

/** How much roughness a model may leave: in general, and where a hand on a mouse could be the source. */
export const GOOD_FIT = 0.3;
export const EXACT_FIT = 0.08;

const ownTime: Clock = (sample) => sample.dt;
export const oneFrameLate: Clock = (_, before) => before.dt;
export const perFrame: Clock = () => 1;

/** How rough the steps are when timed by another clock, as a part of how rough they are by their own. */
export function misfitBy(clock: Clock, samples: Sample[], stepOf: StepOf): number {
  const steps = samples.slice(1).map(stepOf);
  const roughness = (by: Clock): number => {
    const seconds = samples.slice(1).map((sample, i) => by(sample, samples[i]));
    return sum(steps.slice(2).map((_, i) => misfit(steps.slice(i, i + 3), seconds.slice(i, i + 3))));
  };
  return roughness(clock) / roughness(ownTime);
}
