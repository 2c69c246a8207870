import { BellOff, CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/analysis/words/units';
import { countsAgainst } from '../../../core/report/verdict';
import { showPanel } from '../../kit/panels';
import type { Session } from '../../kit/session/session';
import { Button } from '../../kit/ui/controls';
import { count } from '../../kit/ui/format';
import { mutedRules } from './rule-settings';

export function ProblemCount({ session: { analysis, timeline, checks } }: { session: Session }): ReactNode {
  if (!analysis) return null;
  const faults = analysis.problems.filter(countsAgainst).length;
  const isWhole = timeline.gaps().length === 0;
  const muted = mutedRules(checks).length;
  const isClear = faults === 0 && isWhole;
  const Icon = isClear ? (muted > 0 ? BellOff : CircleCheck) : TriangleAlert;
  return (
    <Button className={isClear ? 'dim' : 'warning'} onClick={() => showPanel('findings')}>
      <Icon size={14} />
      {analysis.caughtUp || faults > 0 ? counted(faults, 'problem') : 'checking…'}
      {faults === 0 && muted > 0 && `, ${count(muted)} muted`}
      {!isWhole && ', incomplete'}
    </Button>
  );
}
