import type { Vec3 } from '../../../protocol/frame';
import { angleBetween, distance, dot, length, subtract } from '../../math/vector';
import { isFlat, type Sample } from '../signals/sample';

/** Metres within which a place is the origin. */
const AT_THE_ORIGIN = 0.01;
/**
 * The first frame may have set off from there already: by up to this many times the next step or, with a target, this part of the way,
 * and in line with it to this cosine. With no target it must be more so, since a player may start a jump near there.
 */
const SET_OFF = { steps: 4, share: 0.25, inLine: 0.7, inLineAlone: 0.95 };
/** Seconds that a camera with no target may wait at the origin. After longer, that was its place. */
const LOADING = 0.25;
/** The part of the way by which a place must be off an axis to be a place of its own. */
const OFF_AXIS = 0.02;

/** Radians. A follow heads straight for its goal, or nearly so while its boom swings out. A player does not. */
const STRAIGHT = 0.6;

/** Whether the first move of a shot, from `first` to `last`, was from the origin and for no other reason. */
export function cameFromOrigin(first: Sample, second: Sample, last: Sample, waited: number): boolean {
  const way = distance(first.position, last.position);
  const isFromThere = (placeOf: (sample: Sample) => Vec3): boolean => {
    const place = placeOf(first);
    const step = subtract(placeOf(second), place);
    const isNear = length(place) < Math.max(SET_OFF.steps * length(step), first.target ? SET_OFF.share * way : 0);
    const hasSetOff =
      waited === 0 &&
      isNear &&
      dot(place, step) > (first.target ? SET_OFF.inLine : SET_OFF.inLineAlone) * length(place) * length(step);
    return length(place) < AT_THE_ORIGIN || hasSetOff;
  };
  if (second.aiming || angleBetween(second.step, subtract(last.position, first.position)) > STRAIGHT) return false;
  const isCameraFromThere = isFromThere(({ position: [x, y, z] }) => [x, y, isFlat(first) ? 0 : z]);
  const { target, lookAt } = first;
  // With no target, a first move along one axis from there may well be meant.
  if (!target || !last.target)
    return (
      isCameraFromThere &&
      waited < LOADING &&
      last.position.filter((part) => Math.abs(part) > OFF_AXIS * way).length > 1
    );
  const looksAway = lookAt !== undefined && distance(lookAt, target.position) > way / 2;
  const followed = distance(target.position, last.target.position) > way / 2;
  return (
    !followed && (isCameraFromThere || (looksAway && waited === 0 && isFromThere((each) => each.lookAt ?? lookAt)))
  );
}
