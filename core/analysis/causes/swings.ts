import type { Snapping } from '../detectors/patterns/boom-snaps';
import type { Swing } from '../signals/swings';
import type { CauseOf } from './kinds';

type Cause = CauseOf<'oscillation'>;

/** Gain × dt from which each overshoot is larger than the last. */
const UNSTABLE_GAIN = 2.02;

export function causeOfGain(gainTimesDt: number, dt: number): Cause {
  if (gainTimesDt > UNSTABLE_GAIN) return { kind: 'unstable', growth: gainTimesDt - 1, gainTimesDt };
  return { kind: 'gain', gainTimesDt, dt };
}

/** `ratio` is each swing's part of the one before. */
export function causeOfRinging(swings: Swing[], ratio: number): Cause {
  if (swings.every((swing) => swing.frames === 1)) return causeOfGain(1 + ratio, swings[0].seconds);
  if (ratio >= 1) return { kind: 'unstable', growth: ratio };
  return { kind: 'underdamped', dampingRatio: -Math.log(ratio) / Math.hypot(Math.PI, Math.log(ratio)) };
}

/** A ray that hits in one frame and not in the next fights the follow. One that keeps hitting, or is cast only now and then, moves in steps. */
export function causeOfSnapping({ form, snaps, size }: Snapping): Cause | undefined {
  if (form === 'flicker') return { kind: 'collision', ray: snaps[0].probe?.ray };
  const isStepped = snaps.every(({ probe, probeBefore = probe }) => probeBefore?.hit !== undefined);
  if (isStepped) return { kind: 'stepped-probe', stepLength: size };
  return snaps.every(({ probe }) => probe?.hit !== undefined) ? { kind: 'collision' } : undefined;
}
