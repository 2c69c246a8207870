import { distance, length } from '../../math/vector';
import type { RuleContext, ViewCheck, ViewRule } from '../rule';
import { Spell } from '../signals/episode';
import { viewHeight } from '../signals/sample';
import { figure, lasting, meters, percent, quoted } from '../words/units';

type Context = RuleContext<'too-far'>;

/** Seconds. A camera that will close the gap this soon is on its way, not lagging. */
const ARRIVING_WITHIN = 1.5;

export const tooFar: ViewRule<'too-far'> = (context) => {
  const checks = [watchSize(context), watchLag(context)];
  return (sample, shot) => {
    for (const check of checks) check(sample, shot);
  };
};

function watchSize({ limits, world, report, judged }: Context): ViewCheck {
  const spell = new Spell();
  return (sample) => {
    const { target } = sample;
    const height = target?.radius && viewHeight(sample.camera, target.distance, world.space);
    const size = height ? (2 * (target.radius ?? 0)) / height : Infinity;
    if (height) judged();
    if (!spell.lasts(sample, size < limits.size / 100 && !sample.blending, limits.seconds) || !target) return;
    report({
      start: spell.start,
      end: sample.time,
      size: -size,
      explain: (span) => ({
        message: `${quoted(target.name)} was tiny ${lasting(span)}: ${percent(size)} of the view's height, at ${meters(target.distance)}.`,
        fix: 'Limit the distance to the target, or narrow the lens as it grows.',
        evidence: ['distance', 'fov'],
      }),
    });
  };
}

function watchLag({ limits, report, judged }: Context): ViewCheck {
  const spell = new Spell(0.1);
  return (sample, shot) => {
    const { desired, target, dt } = sample;
    const before = shot[shot.length - 2];
    if (!desired || !before?.desired) return;
    judged();
    const lag = distance(desired, sample.position);
    const speed = length(sample.step) / dt;
    const closing = (distance(before.desired, before.position) - lag) / dt;
    // A camera on the line from its target to its goal has been pulled in, by collision most likely.
    const pulledIn = target && target.distance + lag < 1.1 * distance(desired, target.position);
    const lags = lag > Math.max(limits.lag, speed * limits.lagSeconds) && lag > closing * ARRIVING_WITHIN;
    if (!spell.lasts(sample, lags && !pulledIn && !sample.blending, limits.seconds)) return;
    const isStuck = speed < 0.05;
    report({
      start: spell.start,
      end: sample.time,
      size: lag,
      explain: (span) => ({
        message: `Lagged up to ${meters(lag)} behind its desired position ${lasting(span)}.`,
        cause: isStuck
          ? { kind: 'stuck', text: 'The camera stood still while its goal was elsewhere.' }
          : { kind: 'slow-follow', text: `At ${figure(speed)} m/s it was ${figure(lag / speed)} s of travel behind.` },
        fix: isStuck
          ? 'Slide along obstacles, and cut to a safe place when the camera is left behind.'
          : 'Stiffen the follow or raise its speed limit, and cap the lag.',
        evidence: ['lag', 'speed'],
      }),
    });
  };
}
