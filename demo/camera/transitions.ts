import { ease } from 'camscope/curves';
import type { Tick } from '../game/tick';
import { BEHAVIOURS } from './behaviours';
import { overridesOf } from './hints';
import type { CameraName, Handover } from './names';
import type { Transition } from './state';

/** A blend mixes two cameras' poses into one picture. In a transition, both cameras draw, and their pictures are mixed. */

/** The designer's choices for pairs of cameras. An orthographic camera cannot be blended with one in perspective. */
const CHOSEN: Partial<Record<`${CameraName} to ${CameraName}`, Handover>> = {
  'follow to side': 'wipe',
  'side to overlook': 'cross-fade',
  'overlook to follow': 'morph',
};

export const progressOf = ({ seconds, duration }: Transition): number => ease('in-out', seconds / duration);

/** How one camera gives way to the next. */
export function handoverOf(from: CameraName, to: CameraName, { state, settings, fault }: Tick): Handover {
  if (overridesOf(state).cut || (fault === 'bad-cut' && to === 'rail')) return 'cut';
  const wanted = CHOSEN[`${from} to ${to}`] ?? settings.blend.handover;
  // A transition has one camera to leave, so it cannot begin in the middle of a blend.
  if (wanted === 'cut' || (wanted !== 'blend' && !state.cameras.blended)) return wanted;
  return BEHAVIOURS[from].cutsOnly || BEHAVIOURS[to].cutsOnly ? 'cut' : 'blend';
}
