import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { angleBetween, distance, subtract } from '../../math/vector';
import type { Cause } from '../finding';
import type { ViewRule } from '../rule';
import { Spell } from '../signals/episode';
import type { Sample } from '../signals/sample';
import { degrees, lasting, meters, quoted } from '../words/units';

export const offScreen: ViewRule<'off-screen'> = ({ limits, report, judged }) => {
  const spell = new Spell();
  return (sample) => {
    const { target } = sample;
    if (sample.offScreen !== undefined) judged();
    // The player may look away, and a blend may be on its way from another subject.
    const lost = sample.offScreen === true && !sample.aiming && !sample.blending;
    if (!spell.lasts(sample, lost, limits.seconds) || !target?.local) return;
    const offAxis = angleBetween(target.local, [0, 0, -1]) * DEGREES_PER_RADIAN;
    report({
      start: spell.start,
      end: sample.time,
      size: offAxis,
      explain: (span) => ({
        message: `${quoted(target.name)} was off screen ${lasting(span)}, up to ${degrees(offAxis)} from the centre.`,
        cause: causeOf(sample),
        fix: 'Turn or follow faster as the target nears the edge of the frame.',
        evidence: ['distance', 'turnRate'],
      }),
    });
  };
};

function causeOf({ lookAt, target, forward, position }: Sample): Cause | undefined {
  if (!lookAt || !target || !forward) return undefined;
  const behind = angleBetween(forward, subtract(lookAt, position)) * DEGREES_PER_RADIAN;
  if (behind > 15) return { kind: 'turn-lag', text: `The view was ${degrees(behind)} from its own look-at point.` };
  return {
    kind: 'look-at',
    text: `The look-at point was ${meters(distance(lookAt, target.position))} from the target.`,
  };
}
