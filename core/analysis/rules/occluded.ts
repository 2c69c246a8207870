import type { ViewRule } from '../rule';
import { Spell } from '../signals/episode';
import { lasting, quoted } from '../words/units';

export const occluded: ViewRule<'occluded'> = ({ limits, report, judged }) => {
  // A glimpse between two posts does not let the player see.
  const spell = new Spell(0.1);
  return (sample) => {
    const { sight, target } = sample;
    if (sight) judged();
    if (!spell.lasts(sample, sight?.state === 'hidden', limits.seconds) || !sight || !target) return;
    const blocker = sight.blocker === undefined ? undefined : quoted(sight.blocker);
    report({
      start: spell.start,
      end: sample.time,
      size: 0,
      explain: (span) => ({
        message: `${quoted(target.name)} was hidden ${lasting(span)}.`,
        cause: sight.raysDisagree
          ? { kind: 'rays-miss', text: `${blocker} was in the way, but the game's own rays said that it was clear.` }
          : blocker === undefined
            ? undefined
            : { kind: 'geometry', text: `${blocker} was in the way.` },
        fix: sight.raysDisagree
          ? "Check the rays' collision layers, and that the collision mesh matches what is drawn."
          : 'Pull the camera in or steer it round when the line of sight is blocked, or fade the blocker.',
        evidence: ['distance'],
      }),
    });
  };
};
