import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { median } from '../../math/statistics';
import { causeOfJitter, MECHANICAL, targetShakes } from '../causes/jitter';
import type { CauseOf, Diagnosis } from '../causes/kinds';
import { isOnGrid, logGrain } from '../signals/noise';
import { findRoughFrame, type RoughFrame, standsStillIn } from '../signals/roughness';
import { isFlat, type Sample } from '../signals/sample';
import type { Traits } from '../signals/traits';
import type { Context, ViewDetector } from './detector';
import type { Symptoms } from './symptoms';

type Cause = CauseOf<'jitter'>;

/** Seconds. Slower frames than these show nothing of frame-to-frame shaking. */
const SLOWEST_FRAME = 0.07;
/** Seconds of rough frames that are judged together, how few of them will do, and how often they are judged. */
const WINDOW = 1.3;
const FEWEST_FRAMES = 6;
const JUDGE_EVERY = 0.12;
/** The most rough frames, and samples, that a cause is tested on. */
const TESTED = { rough: 30, samples: 60 };
/** Seconds for which jitter of a known cause must last. A target may bounce for longer as it lands. */
const SHORTEST = { explained: 0.25, ofTarget: 0.6 };
/** Shaking with no known cause may be a shake effect or a hand, so it must be larger, denser and longer, and not fade. */
const UNEXPLAINED = { times: 2, seconds: 1, shareOfFrames: 0.25, fades: 0.7 };
/** A log's last place makes a frame rough by up to this many of it: in one position, and in all that is seen together. */
const BY_ROUNDING = { one: 1.9, all: 3.6 };
/** Jitter can account for a jump of this many times its usual size. */
const LARGEST_JUMP = 8;
/** Seconds within which jitter is one finding. */
const ONE_STRETCH = 1;
/** A target that is this many times stiller on screen than the camera moves is held still. */
const HELD_STILL = 10;

export const jitter: ViewDetector<'jitter'> = (context) => {
  const { limits, world, report, judged } = context;
  let frames: RoughFrame[] = [];
  let judgedAt = -Infinity;

  return (sample, shot) => {
    if (sample.dt > SLOWEST_FRAME || shot.length < 5) return;
    judged();
    const frame = findRoughFrame(shot, limits.size / 100, world.space);
    if (!frame) return;
    if (frame.time - (frames.at(-1)?.time ?? 0) > 2 / limits.rate) frames = [];
    frames.push(frame);
    while (frame.time - frames[0].time > WINDOW) frames.shift();
    if (frame.time - judgedAt < JUDGE_EVERY || !isDense(frames, SHORTEST.explained, limits.rate)) return;
    judgedAt = frame.time;
    const found = judge(context, frames, shot);
    if (!found) return;
    const { shaking, cause } = found;
    if (cause?.kind === 'target-clock') sample.traits.ticks = cause;
    const size = median(shaking.map((each) => each.meters));
    report({
      start: shaking[0].samples[1].time,
      end: sample.time,
      size: size / frame.viewHeight,
      symptom: symptomOf(shaking, size, sample),
      cause: withHindsight(cause, shaking.some(standsStillIn), sample.traits),
      votes: 1,
      joinWithin: ONE_STRETCH,
      reach: LARGEST_JUMP * size,
    });
  };
};

function isDense(frames: RoughFrame[], seconds: number, rate: number): boolean {
  const span = frames.length >= FEWEST_FRAMES ? frames[frames.length - 1].time - frames[0].time : -1;
  return span >= seconds && frames.length - 1 >= rate * span;
}

function judge(
  { limits, world }: Context<'jitter'>,
  frames: RoughFrame[],
  shot: readonly Sample[],
): { shaking: RoughFrame[]; cause?: Cause } | undefined {
  const { unitsPerMeter } = world.space.space;
  const { range, viewHeight } = frames[frames.length - 1];
  const grain = logGrain(
    frames.slice(-2 * FEWEST_FRAMES).flatMap((frame) => frame.samples.slice(1)),
    unitsPerMeter,
  );
  const noise = BY_ROUNDING.all * grain.position + (frames.some(({ turn }) => turn > 0) ? grain.rotation * range : 0);
  const real = frames.filter((each) => each.meters > BY_ROUNDING.one * grain.position);
  const recent = shot.slice(-TESTED.samples).filter((each) => each.dt > 0 && each.time >= frames[0].samples[0].time);
  const found = isDense(real, SHORTEST.explained, limits.rate)
    ? causeOfJitter(real.slice(-TESTED.rough), recent, unitsPerMeter)
    : undefined;
  if (found) {
    const cause = found === MECHANICAL ? undefined : found;
    if (cause?.kind === 'target-shakes' && !(isDense(real, SHORTEST.ofTarget, limits.rate) && isRelentless(real)))
      return;
    if (
      (cause?.kind === 'rounding' || cause?.kind === 'uneven-dt' || cause?.kind === 'target-clock') &&
      median(real.map((each) => each.meters)) < noise
    )
      return undefined;
    const isRounded = !cause || cause.kind === 'rounding' || isWithinAPixel(real, unitsPerMeter);
    return isRounded && isPixelPerfect(real) ? undefined : { shaking: real, cause };
  }
  const least = (UNEXPLAINED.times * limits.size * viewHeight) / 100;
  const shaking = frames.filter((each) => each.unexplained - noise > least);
  const isFault =
    isDense(shaking, UNEXPLAINED.seconds, limits.rate) && isRelentless(shaking) && !isPixelPerfect(shaking);
  return isFault ? { shaking, cause: targetShakes(shaking) } : undefined;
}

/**
 * Fixed ticks pass for steps that ignore dt, or for a grid, while each frame has one, and are hard to measure while the
 * speed changes. Once they have been seen, they explain all three.
 */
function withHindsight(cause: Cause | undefined, stalls: boolean, traits: Traits): Diagnosis<'jitter'> {
  const mayBeTicks = cause
    ? cause.kind === 'uneven-dt' || (cause.kind === 'rounding' && cause.who !== undefined)
    : stalls;
  return mayBeTicks ? () => (traits.ticks ? { ...traits.ticks, kind: 'target-clock' } : cause) : cause;
}

function symptomOf(shaking: RoughFrame[], size: number, { target }: Sample): Symptoms['jitter'] {
  const usual = (key: 'camera' | 'turn'): number => median(shaking.map((each) => each[key]));
  const { range, viewHeight } = shaking[shaking.length - 1];
  const shareOfView = size / viewHeight;
  if (target && usual('camera') + usual('turn') < size / 2) return { distance: size, shareOfView, target: target.name };
  if (usual('camera') < usual('turn') / 2) return { angle: (size / range) * DEGREES_PER_RADIAN, shareOfView };
  return { distance: size, shareOfView };
}

/** A flat view that snaps to pixels together with its target holds it still, as pixel art should. */
function isPixelPerfect(frames: RoughFrame[]): boolean {
  const sample = frames[0].samples[2];
  return (
    isFlat(sample) && sample.target !== undefined && frames.every((each) => each.onScreen < each.meters / HELD_STILL)
  );
}

/** In whole pixels, a few frames' steps may pass for ticks of several pixels. */
function isWithinAPixel(frames: RoughFrame[], unitsPerMeter: number): boolean {
  const isWhole = ({ samples }: RoughFrame): boolean =>
    samples[2].step.every((part) => isOnGrid(part * unitsPerMeter, 1));
  return frames.every(isWhole) && median(frames.map(({ meters }) => meters)) * unitsPerMeter < 2;
}

/** A shake effect fades, and a tracker's noise comes and goes. A fault does neither. */
function isRelentless(frames: RoughFrame[]): boolean {
  const all = (frames[frames.length - 1].time - frames[0].time) / median(frames.map((each) => each.samples[2].dt));
  const third = Math.ceil(frames.length / 3);
  const size = (some: RoughFrame[]): number => median(some.map((each) => each.meters));
  const fades = size(frames.slice(-third)) < UNEXPLAINED.fades * size(frames.slice(0, third));
  return frames.length > UNEXPLAINED.shareOfFrames * all && !fades;
}
