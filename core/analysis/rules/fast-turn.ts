import { length } from '../../math/vector';
import type { ViewRule } from '../rule';
import { Spell } from '../signals/episode';
import { figure, lasting, quoted } from '../words/units';

export const fastTurn: ViewRule<'fast-turn'> = ({ limits, report, judged }) => {
  // Long enough to bridge one frame at 30 Hz, and too short to join two flicks of a mouse.
  const spell = new Spell(0.04);
  return (sample) => {
    if (!sample.rotation || sample.dt === 0) return;
    judged();
    const rate = length(sample.turn) / sample.dt;
    if (!spell.lasts(sample, rate > limits.rate && !sample.aiming, limits.seconds)) return;
    const { target } = sample;
    const targetRate = target ? (length(sample.targetStep) / sample.dt / target.distance) * (180 / Math.PI) : 0;
    const tracked = target && !target.embodied && !sample.offScreen && targetRate > 0.7 * rate;
    report({
      start: spell.start,
      end: sample.time,
      size: rate,
      explain: (span) => ({
        message: `Turned at up to ${figure(rate)}°/s ${lasting(span)}.`,
        cause: tracked
          ? { kind: 'close-target', text: `It tracked ${quoted(target.name)}, which moved fast and close by.` }
          : undefined,
        fix: 'Limit the turn rate, or keep farther from the target.',
        evidence: ['turnRate'],
      }),
    });
  };
};
