import { mean } from '../../math/statistics';
import { length } from '../../math/vector';
import type { World } from '../../model/world';
import { causeOfGain, causeOfRinging, causeOfSnapping } from '../causes/swings';
import { CHANNELS, type Channel, OFFSET, VELOCITY_SECONDS } from '../signals/channels';
import { probeOf } from '../signals/probe';
import { between, type Sample, subjectDistance, viewHeight } from '../signals/sample';
import { type Swing, SwingTracker } from '../signals/swings';
import type { Context, ViewDetector } from './detector';
import { BoomSnapFinder, type Snapping } from './patterns/boom-snaps';
import { GainFinder, type Overshooting } from './patterns/gain';
import { findFlicker, findOvershoot, findPumping, findRinging, isDriven, SLOWEST_SHAKE } from './patterns/ringing';

import { fitRingingSpring } from './patterns/spring';

type Rule = 'oscillation';

/** Seconds. Ringing that comes back this soon is the same spring, struck again. */
const SAME_SPRING = 2.5;
/** A reversal of this part of the least swing is noise. */
const NOISE = 0.1;
/** A single overshoot must go this many times the least swing past its goal, in a move of this many times that. */
const OVERSHOOT = { past: 2, move: 8 };
/** A tooth of a saw shows from this part of the least swing, since it comes at once. A flicker takes this many. */
const SNAPS = { saw: 0.5, flicker: 2 };
/** An offset from a moving goal changes by up to this many of the goal's steps, with the length of each frame. */
const BY_FRAME_LENGTH = 1.2;
/** How many of the latest swings are looked through for one that is large enough, and samples for the goal's strides. */
const LATEST = { swings: 8, samples: 30 };
/** In a wide view, a swing must be this part of the picture to be seen as one. */
const VISIBLE = 0.01;
/** The ratio of a swing to the one before from which an offset surely grows. */
const GROWS = 1.1;
/** There, back and there again: the fewest swings that a spring is fitted to. */
const SPRING_SWINGS = 3;
/** A swing of the position says more than one of the view that follows from it. */
const ANGLE_RANK = 1e-3;

export const oscillation: ViewDetector<Rule> = (context) => {
  const { limits, world } = context;
  const watched = CHANNELS.map((channel) => {
    const least = channel.isAngle ? limits.angle : limits.distance;
    return { channel, least, tracker: new SwingTracker(NOISE * least) };
  });
  const snaps = new BoomSnapFinder(world.space);
  const leastSnap = { saw: SNAPS.saw * limits.distance, flicker: SNAPS.flicker * limits.distance };
  const gain = new GainFinder();
  return (sample, shot) => {
    if (shot.length > 4) context.judged();
    const snapping = snaps.push(shot, leastSnap);
    if (snapping) judgeSnaps(context, snapping);
    const overshooting = gain.push(shot);
    if (overshooting) judgeGain(context, overshooting);
    for (const { channel, least, tracker } of watched) {
      // The player's hand swings everything but the lens.
      const isSteered = channel.what === 'fov' ? sample.input.wheeled : sample.aiming;
      if (!tracker.push(sample, isSteered ? undefined : channel.valueOf(sample))) continue;
      if (channel === OFFSET) judgeOvershoot(context, tracker.swings[tracker.swings.length - 1], shot);
      judgeSwings(context, channel, least, tracker.swings, shot);
      if (channel === OFFSET) judgeSpring(context, tracker.swings, shot);
    }
  };
};

function leastVisible(sample: Sample, { space }: World): number {
  return VISIBLE * (viewHeight(sample.camera, subjectDistance(sample) ?? 0, space) ?? 0);
}

function judgeSnaps({ limits, world, report }: Context<Rule>, snapping: Snapping): void {
  const { snaps, size } = snapping;
  const [first, last] = [snaps[0], snaps[snaps.length - 1]];
  if (size < leastVisible(last.to, world)) return;
  const distance = Math.max(...snaps.map(({ dolly }) => Math.abs(dolly)));
  report({
    start: first.from.time,
    end: last.to.time,
    size: (2 * distance) / limits.distance,
    symptom: { form: 'snaps', distance },
    cause: causeOfSnapping(snapping),
    mesh: snaps.find(({ probe }) => probe?.material)?.probe?.material,
    at: first.to,
    joinWithin: SAME_SPRING,
  });
}

function judgeGain({ limits, world, report }: Context<Rule>, { from, to, gainTimesDt, distance }: Overshooting): void {
  if (distance < Math.max(limits.distance, leastVisible(from, world))) return;
  report({
    start: from.time,
    end: to.time,
    size: distance / limits.distance,
    symptom: { form: 'swings', what: 'camera', distance, frequency: 1 / (2 * to.dt) },
    cause: causeOfGain(gainTimesDt, to.dt),
    // A long frame may be unstable by itself, and the short ones win that back.
    votes: 1,
    at: from,
    joinWithin: SAME_SPRING,
  });
}

function judgeOvershoot({ limits, report }: Context<Rule>, swing: Swing, shot: readonly Sample[]): void {
  const past = length(swing.to.value);
  if (past < OVERSHOOT.past * limits.distance || swing.size < OVERSHOOT.move * limits.distance) return;
  const start = findOvershoot(swing, shot, (sample) => sample.desired, limits.overshoot / 100);
  if (start === undefined) return;
  const { time } = swing.to.sample;
  const share = past / length(swing.from.value);
  report({
    start,
    end: time,
    size: 0,
    symptom: { form: 'overshoot', distance: past, share, time },
    cause: causeOfRinging([swing], share),
    at: swing.to.sample,
    joinWithin: SAME_SPRING,
  });
}

function judgeSpring({ limits, world, report }: Context<Rule>, all: Swing[], shot: readonly Sample[]): void {
  const swings = all.slice(-SPRING_SWINGS);
  const distance = Math.min(...swings.map(({ size }) => size));
  if (swings.length < SPRING_SWINGS || !swings.slice(1).every(({ returns }) => returns)) return;
  const [first, last] = [swings[1].from.sample, swings[swings.length - 1].to.sample];
  if (distance < Math.max(limits.distance, leastVisible(last, world))) return;
  const frequency = (swings.length - 1) / 2 / (last.time - first.time);
  if (2 * SLOWEST_SHAKE * frequency > 1) return;
  const dampingRatio = fitRingingSpring(between(shot, swings[0].from.sample.time), OFFSET.goalOf);
  if (dampingRatio === undefined) return;
  report({
    start: first.time,
    end: last.time,
    size: distance / limits.distance,
    symptom: { form: 'swings', what: 'camera', distance: swings[1].size, frequency },
    cause: { kind: 'underdamped', dampingRatio },
    at: first,
    joinWithin: SAME_SPRING,
  });
}

function judgeSwings(
  { world, report }: Context<Rule>,
  channel: Channel,
  least: number,
  all: Swing[],
  shot: readonly Sample[],
): void {
  if (!all.slice(-LATEST.swings).some((swing) => swing.returns && swing.size >= least)) return;
  const strides = channel.isRelative ? shot.slice(-LATEST.samples).map((sample) => length(sample.targetStep)) : [0];
  const ringing = findRinging(all, Math.max(...strides) - Math.min(...strides));
  const flicker = channel.what === 'fov' && !ringing ? findFlicker(all) : undefined;
  const swings = ringing?.swings ?? flicker ?? findPumping(all);
  if (!swings) return;
  // A view is turned by hand too, and a hand overshoots and corrects.
  if (channel.isAngle && swings.length < 3) return;
  if (channel.isVelocity && (swings.length < 4 || swings[0].frames === 1)) return;
  const period = 2 * mean(swings.map((swing) => swing.seconds));
  const toLength = channel.isVelocity ? period / (2 * Math.PI * VELOCITY_SECONDS) : 1;
  const size = toLength * Math.max(...swings.map((swing) => swing.size));
  const first = swings[0].from.sample;
  const last = swings[swings.length - 1].to.sample;
  const stride = (sample: Sample): number => (sample.time > first.time ? length(sample.targetStep) : 0);
  const byFrameLength = channel.isRelative ? BY_FRAME_LENGTH * Math.max(...shot.map(stride)) : 0;
  // An offset from a goal that keeps swinging may grow a little by chance.
  if (channel.isRelative && ringing && (swings[0].frames === 1 || (ringing.ratio >= 1 && ringing.ratio < GROWS)))
    return;
  if (!channel.isAngle && size < leastVisible(last, world)) return;
  if (size < (ringing ? least : 2 * least) || (size < byFrameLength && !(ringing && swings[0].frames > 2))) return;
  // Steady swings with no known goal may be those of whatever the camera follows.
  if (isDriven(swings, shot, channel.goalOf) ?? !(ringing || flicker)) return;
  const isBlocked = (sample: Sample): boolean => probeOf(sample, world.space)?.hit !== undefined;
  const pumpedByProbe =
    !ringing && !channel.isAngle && (isBlocked(last) || shot.slice(-LATEST.samples).some(isBlocked));
  report({
    start: first.time,
    end: last.time,
    size: (size / least) * (channel.isAngle ? ANGLE_RANK : 1),
    symptom: {
      form: 'swings',
      what: channel.what,
      [channel.isAngle ? 'angle' : 'distance']: size,
      frequency: 1 / period,
    },
    cause: ringing ? causeOfRinging(swings, ringing.ratio) : pumpedByProbe ? { kind: 'collision' } : undefined,
    at: first,
    joinWithin: Math.max(SAME_SPRING, 2 * period),
  });
}
