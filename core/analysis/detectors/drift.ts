import type { Vec3 } from '../../../protocol/frame';
import { add, distance, dot, length, subtract } from '../../math/vector';
import { type Sample, SPARSE, ZERO } from '../signals/sample';
import type { ViewCheck } from '../signals/view';
import type { Context, ViewDetector } from './detector';

/** A camera rests when its offset changes by under these m/s for these seconds. */
const REST = { speed: 0.01, seconds: 0.15 };
/** A shake turns back this often, at this rate a second at least, by these metres. A spring is slower. */
const SHAKE = { reversals: 4, rate: 8, meters: 0.001 };
/** m/s. Creeping is slower than a pan that someone meant, and keeps this part of its pace, as an ease does not. */
const CREEP = { fastest: 0.3, keepsPace: 0.8 };
/** Seconds between looks at a creep, and within which drifts are one finding: it is one offset. */
const LOOK_EVERY = 0.5;
const ONE_OFFSET = 8;
/** The cosine of 25°. A creep keeps its direction. */
const STRAIGHT = 0.9;

export const drift: ViewDetector<'drift'> = (context) => {
  const checks = [watchShakes(context), watchCreep(context)];
  return (sample, shot) => {
    if (shot.length > 3 && sample.dt < SPARSE) context.judged();
    for (const check of checks) check(sample, shot);
  };
};

const offsetOf = ({ position, desired, target }: Sample): Vec3 =>
  subtract(position, desired ?? target?.position ?? ZERO);

/** Adds up what shakes leave behind: the change of offset from the rest before each to the rest after it. */
function watchShakes({ limits, report }: Context<'drift'>): ViewCheck {
  let [rest, stillSince]: [Sample | undefined, number] = [undefined, Infinity];
  let moves = { reversals: 0, first: 0, last: 0, isPrompted: false };
  let left = { offset: ZERO, bursts: 0, start: 0 };
  let [offset, change] = [ZERO, ZERO];
  return (sample) => {
    const { time, dt } = sample;
    const [earlierOffset, earlierChange] = [offset, change];
    offset = offsetOf(sample);
    change = subtract(offset, earlierOffset);
    if (dt === 0) [rest, stillSince] = [undefined, time];
    else if (length(change) > REST.speed * dt) {
      stillSince = time;
      // The player's hand, a blend and a dead zone each change the offset by right.
      moves.isPrompted ||=
        sample.aiming || sample.blending || (sample.traits.hasDeadZone && length(sample.targetStep) > 0);
      if (dot(change, earlierChange) >= 0 || Math.max(length(change), length(earlierChange)) < SHAKE.meters) return;
      if (moves.reversals++ === 0) moves.first = time;
      moves.last = time;
    } else if (time - stillSince >= REST.seconds) {
      const { reversals, first, last, isPrompted } = moves;
      const shook = reversals >= SHAKE.reversals && reversals > SHAKE.rate * (last - first);
      if (rest && shook && !isPrompted && isSameMotion(rest, sample)) {
        const start = left.bursts === 0 ? first : left.start;
        left = { offset: add(left.offset, subtract(offset, offsetOf(rest))), bursts: left.bursts + 1, start };
        const size = length(left.offset);
        // One shake may have come with a move. Only a known goal shows that it did not.
        if (size >= limits.distance && left.bursts > (sample.desired ? 0 : 1)) {
          const cause = { kind: 'shake', bursts: left.bursts } as const;
          report({ start, end: last, size, symptom: { distance: size }, cause, joinWithin: ONE_OFFSET });
        }
      }
      rest = sample;
      if (reversals > 0 || isPrompted) moves = { reversals: 0, first: 0, last: 0, isPrompted: false };
    }
  };
}

/** A follow trails farther at speed, so two offsets compare only at one velocity. With no subject, only at a standstill. */
function isSameMotion(a: Sample, b: Sample): boolean {
  const velocity = ({ step, dt }: Sample): Vec3 => [step[0] / dt, step[1] / dt, step[2] / dt];
  return distance(velocity(a), velocity(b)) < 2 * REST.speed + length(velocity(a)) / 100;
}

/** A camera that slides steadily away from its goal, or off its target, with nothing to move it. */
function watchCreep({ limits, report }: Context<'drift'>): ViewCheck {
  let run: { first: Sample; last: Sample; pace: Vec3 | undefined } | undefined;
  const errorOf = (sample: Sample): Vec3 | undefined => {
    const { desired, target } = sample;
    if (desired) return offsetOf(sample);
    return target?.local && !target.embodied ? [target.local[0], target.local[1], 0] : undefined;
  };
  return (sample) => {
    if (sample.dt === 0 || sample.aiming || sample.blending) run = undefined;
    run ??= { first: sample, last: sample, pace: undefined };
    const seconds = sample.time - run.last.time;
    if (seconds < LOOK_EVERY) return;
    const [start, was, now] = [run.first, run.last, sample].map(errorOf);
    const pace = was && now ? (subtract(now, was).map((part) => part / seconds) as Vec3) : ZERO;
    const usual = run.pace ?? pace;
    // A target that walks off under a still camera has not been drifted from.
    const isOwn =
      distance(sample.position, run.last.position) > (length(pace) * seconds) / 2 || sample.desired !== undefined;
    const creeps =
      isOwn &&
      length(pace) > 0 &&
      length(pace) < CREEP.fastest &&
      dot(pace, usual) > STRAIGHT * length(pace) * length(usual) &&
      length(pace) > CREEP.keepsPace * length(usual) &&
      isSameGoalSpeed(run.last, sample);
    run = creeps ? { first: run.first, last: sample, pace: usual } : { first: sample, last: sample, pace: undefined };
    const size = start && now ? length(now) - length(start) : 0;
    if (!creeps || sample.time - run.first.time < limits.seconds || size < limits.distance) return;
    report({ start: run.first.time, end: sample.time, size, symptom: { distance: size }, joinWithin: ONE_OFFSET });
  };
}

/** A follow falls behind a target that speeds up. */
const isSameGoalSpeed = (a: Sample, b: Sample): boolean =>
  Math.abs(length(a.targetStep) / a.dt - length(b.targetStep) / b.dt || 0) < REST.speed;
