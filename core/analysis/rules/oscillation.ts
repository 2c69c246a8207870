import type { Vec3 } from '../../../protocol/frame';
import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { isPositive } from '../../math/scalar';
import { mean } from '../../math/statistics';
import { length, normalize, scale, subtract } from '../../math/vector';
import type { World } from '../../model/world';
import type { Blame } from '../blame';
import type { Evidence } from '../finding';
import { FlickerFinder, type Snap } from '../flicker';
import { findOvershoot, findPumping, findRinging, type GoalOf, isDriven, isSawtooth } from '../ringing';
import type { RuleContext, ViewRule } from '../rule';
import { type Sample, subjectDistance, viewHeight } from '../signals/sample';
import { type Swing, SwingTracker } from '../signals/swings';
import { degrees, duration, figure, lasting, meters, moment, percent, quoted } from '../words/units';

type Context = RuleContext<'oscillation'>;

interface Signal {
  name: string;
  valueOf: GoalOf;
  /** What it follows, in the same units. */
  goalOf: GoalOf;
  isAngle?: boolean;
  /** It is measured from a moving goal, so it changes with the length of each frame. */
  isRelative?: boolean;
  isVelocity?: boolean;
  evidence: Evidence[];
}

/** Turns a velocity into a length of about the size of the swing behind it, for a spring of 1.5 Hz. */
const VELOCITY_SECONDS = 0.1;

const subjectOf: GoalOf = (sample) => sample.target?.position ?? sample.lookAt;
const placeGoal: GoalOf = (sample) => sample.desired ?? subjectOf(sample);
const viewGoal: GoalOf = (sample) => {
  const point = sample.lookAt ?? (sample.target?.embodied ? undefined : sample.target?.position);
  return point && scale(normalize(subtract(point, sample.position)), DEGREES_PER_RADIAN);
};

const OFFSET: Signal = {
  name: 'The camera',
  valueOf: (sample) => {
    const goal = placeGoal(sample);
    return goal && subtract(sample.position, goal);
  },
  goalOf: placeGoal,
  isRelative: true,
  evidence: ['lag', 'distance', 'speed'],
};

const SIGNALS: Signal[] = [
  { name: 'The camera', valueOf: (sample) => sample.position, goalOf: placeGoal, evidence: ['speed', 'lag'] },
  OFFSET,
  {
    name: 'The distance to the target',
    valueOf: ({ target }): Vec3 | undefined => target && [target.distance, 0, 0],
    goalOf: subjectOf,
    isRelative: true,
    evidence: ['distance'],
  },
  {
    name: 'The view',
    valueOf: ({ forward }) => forward && scale(forward, DEGREES_PER_RADIAN),
    goalOf: viewGoal,
    isAngle: true,
    evidence: ['turnRate'],
  },
  {
    name: 'The field of view',
    valueOf: ({ camera: { fov } }): Vec3 | undefined => (isPositive(fov) ? [fov, 0, 0] : undefined),
    goalOf: () => undefined,
    isAngle: true,
    evidence: ['fov'],
  },
  {
    // On a bare log, a camera that rings while it travels never turns back, but its speed swings.
    name: 'The camera',
    valueOf: (sample) =>
      sample.dt > 0 && !placeGoal(sample) ? scale(sample.step, VELOCITY_SECONDS / sample.dt) : undefined,
    goalOf: () => undefined,
    isVelocity: true,
    evidence: ['speed'],
  },
];

/** Seconds. Ringing that comes back this soon is the same spring, struck again. */
const SAME_SPRING = 2.5;
const DAMP = 'Damp the spring critically: damping = 2 × √stiffness.';

export const oscillation: ViewRule<'oscillation'> = (context) => {
  const { limits } = context;
  const watched = SIGNALS.map((signal) => {
    const least = signal.isAngle ? limits.angle : limits.distance;
    return { signal, least, tracker: new SwingTracker(least / 10) };
  });
  const flicker = new FlickerFinder();
  let lastHit = -Infinity;
  return (sample, shot) => {
    if (shot.length > 4) context.judged();
    if (sample.frame?.rays?.some((ray) => ray.hit !== undefined)) lastHit = sample.time;
    const snaps = flicker.push(shot, 2 * limits.distance);
    if (snaps) reportFlicker(context, snaps);
    for (const { signal, least, tracker } of watched) {
      if (!tracker.push(sample, sample.aiming ? undefined : signal.valueOf(sample))) continue;
      if (signal === OFFSET) judgeOvershoot(context, tracker.swings[tracker.swings.length - 1], shot);
      judgeSwings(context, signal, least, tracker.swings, shot, lastHit);
    }
  };
};

function reportFlicker({ limits, report }: Context, snaps: Snap[]): void {
  const [first, last] = [snaps[0], snaps[snaps.length - 1]];
  const size = Math.max(...snaps.map(({ to }) => length(to.step)));
  report({
    start: first.from.time,
    end: last.to.time,
    size: (2 * size) / limits.distance,
    at: first.to,
    explain: (span) => ({
      message: `The camera snapped in and out by up to ${meters(size)} ${lasting(span)}.`,
      cause: { kind: 'collision', text: `The ray ${quoted(last.ray)} hits and clears in turn.` },
      fix: 'Sweep a sphere in place of a ray, wait before easing back out, or let thin obstacles pass.',
      evidence: ['distance'],
    }),
  });
}

function judgeOvershoot({ limits, report }: Context, swing: Swing, shot: readonly Sample[]): void {
  const past = length(swing.to.value);
  if (past < 2 * limits.distance || swing.size < 8 * limits.distance) return;
  const start = findOvershoot(swing, shot, (sample) => sample.desired, limits.overshoot / 100);
  if (start === undefined) return;
  const { time } = swing.to.sample;
  const share = past / length(swing.from.value);
  const blame = blameRinging([swing], share);
  report({
    start,
    end: time,
    size: 0,
    at: swing.to.sample,
    joinWithin: SAME_SPRING,
    explain: () => ({
      message: `Overshot its desired position by ${meters(past)} (${percent(share)} of the move) at ${moment(time)}.`,
      ...blame,
      evidence: ['lag', 'speed'],
    }),
  });
}

function judgeSwings(
  { world, report }: Context,
  signal: Signal,
  least: number,
  all: Swing[],
  shot: readonly Sample[],
  lastHit: number,
): void {
  if (!all.slice(-8).some((swing) => swing.returns && swing.size >= least)) return;
  const strides = signal.isRelative ? shot.slice(-30).map((sample) => length(sample.targetStep)) : [0];
  const ringing = findRinging(all, Math.max(...strides) - Math.min(...strides));
  const swings = ringing?.swings ?? findPumping(all);
  if (!swings) return;
  // A view is turned by hand too, and a hand overshoots and corrects.
  if (signal.isAngle && swings.length < 3) return;
  if (signal.isVelocity && (swings.length < 4 || swings[0].frames === 1)) return;
  const period = 2 * mean(swings.map((swing) => swing.seconds));
  const toLength = signal.isVelocity ? period / (2 * Math.PI * VELOCITY_SECONDS) : 1;
  const size = toLength * Math.max(...swings.map((swing) => swing.size));
  const first = swings[0].from.sample;
  const last = swings[swings.length - 1].to.sample;
  const stride = (sample: Sample): number => (sample.time > first.time ? length(sample.targetStep) : 0);
  const byFrameLength = signal.isRelative ? 1.2 * Math.max(...shot.map(stride)) : 0;
  if (signal.isRelative && ringing && swings[0].frames === 1) return;
  if (!signal.isAngle && size < leastVisible(last, world)) return;
  if (size < (ringing ? least : 2 * least) || (size < byFrameLength && !(ringing && swings[0].frames > 2))) return;
  // Steady swings with no known goal may be those of whatever the camera follows.
  if (isDriven(swings, shot, signal.goalOf) ?? !ringing) return;
  const blame = ringing ? blameRinging(swings, ringing.ratio) : blamePumping(swings, lastHit >= first.time);
  const amount = signal.isAngle ? degrees(size) : meters(size);
  report({
    start: first.time,
    end: last.time,
    size: (size / least) * (signal.isAngle ? 1e-3 : 1),
    at: first,
    joinWithin: Math.max(SAME_SPRING, 2 * period),
    explain: (span) => ({
      message: `${signal.name} swung back and forth by up to ${amount} at ${figure(1 / period)} Hz ${lasting(span)}.`,
      ...blame,
      evidence: signal.evidence,
    }),
  });
}

/** Metres. In a wide view, a swing must be a hundredth of the picture to be seen as one. */
function leastVisible(sample: Sample, { space }: World): number {
  return (viewHeight(sample.camera, subjectDistance(sample) ?? 0, space) ?? 0) / 100;
}

function blameRinging(swings: Swing[], ratio: number): Blame {
  if (swings.every((swing) => swing.frames === 1)) {
    const frame = duration(swings[0].seconds);
    return {
      cause: {
        kind: 'gain',
        text: `It overshoots in every frame: gain × dt is ${figure(1 + ratio)} at a dt of ${frame}.`,
      },
      fix: 'Move by 1 − exp(−gain × dt) of what is left, which never overshoots.',
    };
  }
  if (ratio >= 1) {
    return { cause: { kind: 'unstable', text: `Each swing is ${percent(ratio)} of the one before.` }, fix: DAMP };
  }
  const damping = -Math.log(ratio) / Math.hypot(Math.PI, Math.log(ratio));
  return {
    cause: { kind: 'underdamped', text: `It moves like a spring with a damping ratio of ${figure(damping)}.` },
    fix: DAMP,
  };
}

function blamePumping(swings: Swing[], raysHit: boolean): Blame {
  const fix = 'Probe from the desired position, and wait before easing back out.';
  if (raysHit)
    return { cause: { kind: 'collision', text: 'Collision pulls it in, and the follow pushes it back out.' }, fix };
  return { fix: isSawtooth(swings) ? fix : DAMP };
}
