import { isPositive } from '../../math/scalar';
import { median } from '../../math/statistics';
import { blameJitter } from '../jitter-cause';
import { findJolt, isOnGrid, type Jolt } from '../jolt';
import type { ViewRule } from '../rule';
import { subjectDistance, USUAL_RANGE } from '../signals/sample';
import { lasting, meters, percent, quoted } from '../words/units';

/** Seconds. Slower frames than these show nothing of frame-to-frame shaking. */
const SLOWEST_FRAME = 0.07;
/** Seconds of jolts that are judged together, how few of them will do, and how often they are judged. */
const WINDOW = 1.3;
const FEWEST_JOLTS = 6;
const JUDGE_EVERY = 0.12;
/** Shaking with no known cause may be a shake effect or a hand, so it must be larger, denser and longer. */
const UNEXPLAINED = { times: 2, seconds: 1, shareOfFrames: 0.25 };

export const jitter: ViewRule<'jitter'> = ({ limits, world, report, judged }) => {
  const least = limits.size / 100;
  let jolts: Jolt[] = [];
  let judgedAt = -Infinity;
  /** How often each cause was found in this stretch. The most frequent explains it. */
  const votes = new Map<string | undefined, number>();
  const isDense = (some: Jolt[], seconds: number): boolean => {
    const span = some.length >= FEWEST_JOLTS ? some[some.length - 1].time - some[0].time : -1;
    return span >= seconds && some.length - 1 >= limits.rate * span;
  };
  return (sample, shot) => {
    if (sample.dt > SLOWEST_FRAME || shot.length < 5) return;
    judged();
    const jolt = findJolt(shot, least, world.space);
    if (!jolt) return;
    if (jolt.time - (jolts.at(-1)?.time ?? 0) > 2 / limits.rate) {
      jolts = [];
      votes.clear();
    }
    jolts.push(jolt);
    while (jolt.time - jolts[0].time > WINDOW) jolts.shift();
    if (jolt.time - judgedAt < JUDGE_EVERY || !isDense(jolts, 0.25)) return;
    judgedAt = jolt.time;

    const { unitsPerMeter } = world.space.space;
    const noise = logNoise(jolts, unitsPerMeter);
    const real = jolts.filter((each) => each.meters > noise.tick);
    const recent = shot.slice(-60).filter((each) => each.dt > 0 && each.time >= jolts[0].samples[0].time);
    const blame = isDense(real, 0.25) ? blameJitter(real.slice(-30), recent, unitsPerMeter) : undefined;
    const isWild = (each: Jolt): boolean => each.wild - noise.any > UNEXPLAINED.times * least * each.viewHeight;
    const shaking = blame ? real : jolts.filter(isWild);
    const size = median(shaking.map((each) => each.meters));
    if (!blame && !(isDense(shaking, UNEXPLAINED.seconds) && isRelentless(shaking))) return;

    const kind = blame?.cause?.kind;
    if (kind === 'rounding' && size < noise.any) return;
    if ((kind === 'rounding' || !kind) && isPixelPerfect(shaking)) return;
    const count = (votes.get(kind) ?? 0) + 1;
    votes.set(kind, count);
    const { target } = sample;
    const onScreen = target && median(shaking.map((each) => each.camera + each.turn)) < size / 2;
    const share = size / jolt.viewHeight;
    report({
      start: shaking[0].samples[1].time,
      end: sample.time,
      size: kind ? count : count / 3,
      joinWithin: 1,
      reach: 8 * size,
      explain: (span) => ({
        message: `${onScreen ? `${quoted(target.name)} shook on screen` : 'The camera shook'} by ${meters(size)} (${percent(share)} of the view) ${lasting(span)}.`,
        cause: blame?.cause,
        fix:
          blame?.fix ?? 'Record the target, dt and the stages to find the source. If it is meant, record it as shake.',
        evidence: onScreen ? ['distance', 'dt'] : ['speed', 'acceleration', 'dt'],
      }),
    });
  };
};

/** A flat view that snaps to pixels together with its target holds it still, as pixel art should. */
function isPixelPerfect(jolts: Jolt[]): boolean {
  const { camera, target } = jolts[0].samples[2];
  return (
    isPositive(camera.orthoHeight) && target !== undefined && jolts.every((jolt) => jolt.onScreen < jolt.meters / 10)
  );
}

/** A shake effect fades, and a tracker's noise comes and goes. A fault does neither. */
function isRelentless(jolts: Jolt[]): boolean {
  const frames = (jolts[jolts.length - 1].time - jolts[0].time) / median(jolts.map((jolt) => jolt.samples[2].dt));
  const third = Math.ceil(jolts.length / 3);
  const size = (some: Jolt[]): number => median(some.map((jolt) => jolt.wild));
  const fades = size(jolts.slice(-third)) < 0.7 * size(jolts.slice(0, third));
  return jolts.length > UNEXPLAINED.shareOfFrames * frames && !fades;
}

/**
 * Metres of jolt that come from a log written with two or three decimals: the most in one position, which a clock's
 * tick must exceed, and the most in the camera, its turn and its target together.
 */
function logNoise(jolts: Jolt[], unitsPerMeter: number): { tick: number; any: number } {
  const samples = jolts.slice(-12).flatMap((jolt) => jolt.samples.slice(1));
  const isAllOn = (numbers: number[], grain: number): boolean => numbers.every((value) => isOnGrid(value, grain));
  // Round numbers, and a camera at rest, are on every grid.
  const grainOf = (numbers: number[]): number =>
    [0.01, 0.001].find(
      (grain) => isAllOn(numbers, grain) && !isAllOn(numbers, 2 * grain) && !isAllOn(numbers, 5 * grain),
    ) ?? 0;
  const steps = samples.flatMap(({ step, targetStep }) => [...step, ...targetStep]);
  const [first] = samples;
  // A flat game with no target may well be snapping to a hundred pixels a unit.
  const isPixels = isPositive(first.camera.orthoHeight) && !first.target;
  const position = isPixels ? 0 : grainOf(steps.map((part) => part * unitsPerMeter)) / unitsPerMeter;
  const turns = jolts.some((jolt) => jolt.turn > 0);
  const radians = turns ? 4 * grainOf(samples.flatMap(({ camera }) => camera.rotation ?? [])) : 0;
  return { tick: 1.9 * position, any: 3.6 * position + radians * (subjectDistance(first) ?? USUAL_RANGE) };
}
