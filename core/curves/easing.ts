import { EASINGS, type Easing } from '../../protocol/camera-path';
import { clamp } from '../math/scalar';
import { checkChoice } from './checks';

const SHAPES: Record<Easing, (t: number) => number> = {
  linear: (t) => t,
  in: (t) => t * t,
  out: (t) => t * (2 - t),
  'in-out': (t) => t * t * (3 - 2 * t),
  smoother: (t) => t * t * t * (10 + t * (6 * t - 15)),
};

/** Maps a share of the time to a share of the way. Both run from 0 to 1, and `t` is clamped. */
export function ease(easing: Easing, t: number): number {
  checkChoice('easing', easing, EASINGS);
  return SHAPES[easing](clamp(t, 0, 1));
}
