import { distance, length } from '../../math/vector';
import { cameFromOrigin } from '../causes/origin';
import { teleported } from '../causes/teleport';
import { type Sample, SPARSE } from '../signals/sample';
import type { ViewDetector } from './detector';

interface Slide {
  /** The sample before it set off, and the one after. */
  first: Sample;
  second: Sample;
  /** Seconds for which it had waited there. */
  waited: number;
  teleport?: { kind: 'teleport'; target: string };
  /** m/s at its fastest. */
  peak: number;
}

/** Seconds after setting off within which a follow is at its fastest, and in which it has all but arrived. */
const PEAKS_WITHIN = 0.4;
const ARRIVES_WITHIN = 4;
/** A follow at its speed limit wavers by this ratio. */
const SAME_SPEED = 1.1;
/** Of its peak speed: it has arrived. */
const ARRIVED = 0.15;
/** Seconds. A quicker move is a pop. */
const SHORTEST = 0.1;

/** A follow that starts far from its goal: at the origin when a scene opens, or where its target was before a teleport. */
export const slideIn: ViewDetector<'slide-in'> = ({ limits, world, report, judged }) => {
  let slide: Slide | undefined;
  let opening: Sample | undefined;
  return (sample, shot) => {
    const before = shot[shot.length - 2];
    if (!before) {
      [slide, opening] = [undefined, sample];
      return;
    }
    if (sample.dt < SPARSE) judged();
    const { target, step, targetStep, time, dt } = sample;
    const moved = length(step);
    if (target && length(targetStep) > limits.distance + moved && teleported(before, sample, world.space)?.())
      slide = {
        first: before,
        second: sample,
        waited: 0,
        teleport: { kind: 'teleport', target: target.name },
        peak: 0,
      };
    if (opening && moved > 0) {
      slide ??= { first: before, second: sample, waited: before.time - opening.time, peak: 0 };
      opening = undefined;
    }
    if (!slide) return;
    const { first, second, waited, teleport, peak } = slide;
    const speed = moved / dt;
    const seconds = time - first.time;
    if (seconds <= PEAKS_WITHIN) slide.peak = Math.max(peak, speed);
    const isArriving = speed < peak / 2;
    const hasArrived = isArriving && speed < ARRIVED * peak + length(targetStep) / dt;
    if (hasArrived || seconds > (speed > SAME_SPEED * peak ? PEAKS_WITHIN : ARRIVES_WITHIN)) slide = undefined;
    const way = distance(first.position, sample.position);
    if (!isArriving || way < limits.distance || before.time - first.time < SHORTEST) return;
    const cause =
      teleport ?? (cameFromOrigin(first, second, sample, waited) ? ({ kind: 'origin' } as const) : undefined);
    if (cause) report({ start: first.time, end: time, size: way, symptom: { distance: way }, cause, at: first });
  };
};
