import { length } from '../../math/vector';
import { SPARSE } from '../signals/sample';
import type { ViewDetector } from './detector';
import { CreepFinder } from './patterns/creep';
import { ResidueFinder } from './patterns/residue';

/** Seconds within which drifts are one finding: it is one offset. */
const ONE_OFFSET = 8;

export const drift: ViewDetector<'drift'> = ({ limits, report, judged }) => {
  const [residues, creeps] = [new ResidueFinder(), new CreepFinder()];
  return (sample, shot) => {
    if (shot.length > 3 && sample.dt < SPARSE) judged();
    const residue = residues.push(sample);
    // One shake may have come with a move. Only a known goal shows that it did not.
    if (residue && length(residue.offset) >= limits.distance && (residue.bursts > 1 || sample.desired)) {
      const { start, end, bursts } = residue;
      const size = length(residue.offset);
      report({
        start,
        end,
        size,
        symptom: { distance: size },
        cause: { kind: 'shake', bursts },
        joinWithin: ONE_OFFSET,
      });
    }
    const creep = creeps.push(sample);
    if (!creep || creep.distance < limits.distance || sample.time - creep.start < limits.seconds) return;
    const { start, distance } = creep;
    report({ start, end: sample.time, size: distance, symptom: { distance }, joinWithin: ONE_OFFSET });
  };
};
