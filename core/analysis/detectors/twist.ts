import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { dot, length } from '../../math/vector';
import { wrongAxes } from '../causes/horizon';
import type { CauseOf } from '../causes/kinds';
import { between, headingOf, rollOf, type Sample, wrapDegrees } from '../signals/sample';
import type { ViewDetector } from './detector';

interface Spin {
  start: number;
  /** Degrees about the line of sight, and of those, the parent's. */
  angle: number;
  byParent: number;
  peakRate: number;
  /** The least and most degrees from the pole. */
  nearest: number;
  farthest: number;
  flips: boolean;
}

/** Degrees. A smaller spin is a flick, not a twist. */
const LEAST_SPIN = 45;
/** Degrees in one frame of at most these seconds. No steering does this; a look-at that crosses the pole exactly does. */
const FLIP = { degrees: 60, seconds: 0.11 };
/** A view that passes the pole gets this many times nearer to it, and these degrees more, which rounding cannot give. */
const PASSES = { times: 1.25, degrees: 0.05 };
/** Seconds before a spin in which a bird's-eye view was already one, and in which its subject's own turn may have begun. */
const LEAD = 0.7;
/** A spin is its parent's or its subject's when that turned by this part of it. */
const TURNS_WITH = 0.6;
/** Degrees in a frame. A subject whose heading changes by more has reversed or started, and not steered. */
const STEERS = 30;
/** Degrees of roll. A look-at that goes by the world's up has none. */
const HAS_OWN_UP = 10;
/** The part by which an orbit's boom may change. */
const SAME_BOOM = 0.01;

/** Degrees from straight up or down. */
const tiltOf = ({ forward = [1, 0, 0] }: Sample): number =>
  Math.atan2(Math.hypot(forward[0], forward[2]), Math.abs(forward[1])) * DEGREES_PER_RADIAN;

export const twist: ViewDetector<'twist'> = ({ limits, world, report, judged }) => {
  let spin: Spin | undefined;
  return (sample, shot) => {
    const { forward, dt, time, parent, camera, traits } = sample;
    if (!forward || dt === 0) {
      spin = undefined;
      return;
    }
    judged();
    const angle = Math.abs(dot(sample.turn, forward));
    // Half the limit marks out the spin; the whole limit must be reached within it.
    const isSpinning = angle / dt >= limits.rate / 2 && (!sample.aiming || angle >= 2 * FLIP.degrees);
    const tilt = isSpinning ? tiltOf(sample) : 90;
    if (tilt > 90 - limits.pitch) {
      spin = undefined;
      return;
    }
    const before = shot[shot.length - 2];
    const from = tiltOf(before);
    spin ??= { start: before.time, angle: 0, byParent: 0, peakRate: 0, nearest: from, farthest: from, flips: false };
    spin.angle += angle;
    spin.byParent += parent ? Math.abs(dot(parent.turn, forward)) : 0;
    spin.peakRate = Math.max(spin.peakRate, angle / dt);
    spin.nearest = Math.min(spin.nearest, tilt);
    spin.farthest = Math.max(spin.farthest, tilt);
    spin.flips ||= angle > FLIP.degrees && dt < FLIP.seconds;
    // A top-down view that is turned on purpose keeps its tilt. A look-at that passes the pole does not.
    const passesPole = spin.farthest > PASSES.times * spin.nearest + PASSES.degrees;
    if (spin.angle < LEAST_SPIN || spin.peakRate < limits.rate || !(passesPole || spin.flips)) return;
    if (!spin.flips && isBirdsEye(spin, between(shot, spin.start - LEAD), 90 - limits.pitch)) return;
    const cause = causeOf(spin, sample, before);
    report({
      start: spin.start,
      end: time,
      size: spin.angle,
      symptom: { angle: spin.angle, rate: spin.peakRate },
      cause: () => wrongAxes(traits.attitudes, { camera }, world.space) ?? cause,
    });
  };
};

/** Whether the view was looking down all along, and turns by an up axis of its own, or with what it follows. */
function isBirdsEye(spin: Spin, samples: Sample[], steepest: number): boolean {
  if (samples.some((sample) => tiltOf(sample) > steepest)) return false;
  // A look-at that is smoothed rolls on its way round, but was level before.
  if (
    samples.some(
      ({ time, rotation }) => time < spin.start - LEAD / 2 && rotation && Math.abs(rollOf(rotation)) > HAS_OWN_UP,
    )
  )
    return true;
  const steps = samples
    .map(({ target, targetStep, step }) => (target ? targetStep : step))
    .filter((step) => length(step) > 0);
  const bends = steps.slice(1).map((step, i) => wrapDegrees(headingOf(step) - headingOf(steps[i])));
  const steered = bends.reduce((total, bend) => total + (Math.abs(bend) < STEERS ? bend : 0), 0);
  return Math.max(Math.abs(steered), spin.byParent) > TURNS_WITH * spin.angle;
}

function causeOf(spin: Spin, sample: Sample, before: Sample): CauseOf<'twist'> {
  const { parent, boom, aiming, forward } = sample;
  if (parent && spin.byParent > TURNS_WITH * spin.angle) return { kind: 'parent', parent: parent.name };
  const orbits = boom !== undefined && Math.abs((before.boom ?? 0) / boom - 1) < SAME_BOOM;
  if (spin.flips && aiming && (orbits || !boom)) return { kind: 'unclamped-pitch' };
  return { kind: 'pole', angleFromPole: spin.nearest, way: forward && forward[1] < 0 ? 'down' : 'up' };
}
