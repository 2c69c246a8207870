import type { Cause, Finding } from '../../../core/analysis/finding';
import type { Session } from '../../kit/session/session';

/** The line that did it. A replay that has the same fault at the same moment has traced it. */
export function sourceOf({ second }: Session, findings: Finding[]): Cause['source'] {
  const keyOf = ({ rule, camera, start }: Finding): string => `${rule} ${start} ${camera}`;
  const again = second?.kind === 'what-if' ? second.comparison.b.findings : [];
  const keys = new Set(again.length > 0 ? findings.map(keyOf) : []);
  return [...findings, ...again.filter((other) => keys.has(keyOf(other)))].find(({ cause }) => cause?.source)?.cause
    ?.source;
}
