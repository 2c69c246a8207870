import { causeOfHiding } from '../causes/level';
import { Episode } from '../signals/episode';
import type { ViewDetector } from './detector';

/** Seconds. A glimpse between two posts does not let the player see. */
const GLIMPSE = 0.1;

export const occluded: ViewDetector<'occluded'> = ({ limits, world, report, judged }) => {
  const hidden = new Episode(GLIMPSE);
  return (sample, shot) => {
    const { sight, target } = sample;
    if (sight) judged();
    if (!hidden.lasts(sample, sight?.state === 'hidden', limits.seconds) || !sight || !target) return;
    report({
      start: hidden.start,
      end: sample.time,
      size: 0,
      symptom: { target: target.name },
      cause: causeOfHiding(sample, shot[shot.length - 2], world),
      votes: 1,
      mesh: sight.blocker,
    });
  };
};
