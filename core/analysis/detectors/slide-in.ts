import type { Vec3 } from '../../../protocol/frame';
import { distance, dot, length, subtract } from '../../math/vector';
import type { CauseOf } from '../causes/kinds';
import { teleported } from '../causes/teleport';
import { isFlat, type Sample, SPARSE } from '../signals/sample';
import type { ViewDetector } from './detector';

interface Slide {
  first: Sample;
  cause: CauseOf<'slide-in'>;
  /** m/s at its fastest. */
  peak: number;
}

/** Metres within which a place is the origin. */
const AT_THE_ORIGIN = 0.01;
/** The first frame may have made a step from there already: up to this many times the next, and in line to this cosine. */
const FIRST_STEP = { times: 4, inLine: 0.7 };
/** Seconds that a camera with no target may wait at the origin. After longer, that was its place. */
const LOADING = 0.25;
/** Seconds. A quicker move is a pop. */
const SHORTEST = 0.1;
/** Seconds after setting off within which a follow is at its fastest, and in which it has all but arrived. */
const PEAKS_WITHIN = 0.4;
const ARRIVES_WITHIN = 4;
/** Of its peak speed: it has arrived. */
const ARRIVED = 0.15;
/** The part of the way by which a place must be off an axis to be a place of its own. */
const OFF_AXIS = 0.02;

/** A follow that starts far from its goal: at the origin when a scene opens, or where its target was before a teleport. */
export const slideIn: ViewDetector<'slide-in'> = ({ limits, world, report, judged }) => {
  let slide: Slide | undefined;
  let isOpening = false;
  return (sample, shot) => {
    const before = shot[shot.length - 2];
    if (!before) {
      [slide, isOpening] = [undefined, true];
      return;
    }
    if (sample.dt < SPARSE) judged();
    const moved = length(sample.step);
    if (
      sample.target &&
      length(sample.targetStep) > limits.distance + moved &&
      teleported(before, sample, world.space)?.()
    )
      slide = { first: before, cause: { kind: 'teleport', target: sample.target.name }, peak: 0 };
    if (isOpening && moved > 0) {
      isOpening = false;
      if (startsAtOrigin(before, sample, shot[0])) slide ??= { first: before, cause: { kind: 'origin' }, peak: 0 };
    }
    if (!slide) return;
    const { first, cause, peak } = slide;
    const [speed, seconds] = [moved / sample.dt, sample.time - first.time];
    slide.peak = Math.max(peak, speed);
    const hasArrived = speed < ARRIVED * peak;
    if (hasArrived || seconds > (speed > peak ? PEAKS_WITHIN : ARRIVES_WITHIN)) slide = undefined;
    const way = distance(first.position, sample.position);
    if (
      !hasArrived ||
      way < limits.distance ||
      before.time - first.time < SHORTEST ||
      (cause.kind === 'origin' && !isUnprompted(first, sample, way))
    )
      return;
    report({ start: first.time, end: sample.time, size: way, symptom: { distance: way }, cause, at: first });
  };
};

function startsAtOrigin(first: Sample, second: Sample, opening: Sample): boolean {
  const isThere = (place: Vec3, next: Vec3): boolean => {
    const step = subtract(next, place);
    const hasSetOff = first === opening && length(place) < FIRST_STEP.times * length(step);
    return (
      length(place) < AT_THE_ORIGIN ||
      (hasSetOff && dot(place, step) > FIRST_STEP.inLine * length(place) * length(step))
    );
  };
  const placeOf = ({ position: [x, y, z] }: Sample): Vec3 => [x, y, isFlat(first) ? 0 : z];
  if (second.aiming || (!first.target && first.time - opening.time > LOADING)) return false;
  const { lookAt, target } = first;
  const looksAway = lookAt && target && distance(lookAt, target.position) > length(target.position) / 2;
  return (
    isThere(placeOf(first), placeOf(second)) ||
    (looksAway === true && isThere(lookAt, second.lookAt ?? lookAt) && first === opening)
  );
}

/** It did not just follow a target that left the origin too, or make a first move along one axis from there. */
function isUnprompted(first: Sample, last: Sample, way: number): boolean {
  if (first.target && last.target) return distance(first.target.position, last.target.position) < way / 2;
  return last.position.filter((part) => Math.abs(part) > OFF_AXIS * way).length > 1;
}
