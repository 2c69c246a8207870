import './findings.css';
import { BellOff, CircleCheck, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../../core/analysis/words/units';
import { gapText } from '../../../core/model/gap';
import { countsAgainst } from '../../../core/report/verdict';
import type { Analysis } from '../../../core/viewer-protocol';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Button, Empty } from '../../kit/ui/controls';
import { count, gapAsShown } from '../../kit/ui/format';
import { AcceptedSection } from './accepted';
import { ProblemList } from './problem-list';
import { mutedRules } from './rule-settings';
import { Figures, Rules } from './sections';
import { useRows } from './use-rows';

/** Sentences that change more often than this cannot be read. */
const UPDATE_MS = 250;

export function FindingsPanel(): ReactNode {
  const session = useLiveSession(UPDATE_MS);
  return session.analysis ? <Judged session={session} analysis={session.analysis} /> : <Empty>Checking…</Empty>;
}

function Judged({ session, analysis }: { session: Session; analysis: Analysis }): ReactNode {
  const [isPointedAt, setPointedAt] = useState(false);
  const { rows, waiting, showWaiting } = useRows(session, analysis, isPointedAt);
  const { findings, skipped, summary } = analysis;
  const gaps = session.timeline.gaps();
  const omitted = Object.values(analysis.omitted).reduce((sum, more) => sum + more, 0);
  return (
    <div className="findings" onPointerMove={() => setPointedAt(true)} onPointerLeave={() => setPointedAt(false)}>
      <div className="toolbar tally">
        <Tally analysis={analysis} isWhole={gaps.length === 0} muted={mutedRules(session.checks)} omitted={omitted} />
        {waiting > 0 && <Button onClick={showWaiting}>Show {count(waiting)} new</Button>}
      </div>
      <div className="scroll">
        {gaps.map((gap) => (
          <button
            type="button"
            key={gapText(gap)}
            className="gap"
            onClick={() => session.move((playhead) => playhead.seekTime(gap.start ?? gap.end ?? 0))}
          >
            <TriangleAlert size={14} />
            <span>Incomplete: {gapText(gapAsShown(gap, session.timeline.startTime))}.</span>
          </button>
        ))}
        <ProblemList session={session} rows={rows} />
        {omitted > 0 && <p className="lacking">{counted(omitted, 'more moment')} counted, too many to keep.</p>}
        <AcceptedSection session={session} findings={findings} />
        <Figures summary={summary} />
        <Rules skipped={new Map(skipped.map(({ rule, needs }) => [rule, needs]))} />
      </div>
    </div>
  );
}

/** A line that is always there, so that the list does not move when the rules start again. */
function Tally(props: { analysis: Analysis; isWhole: boolean; muted: string[]; omitted: number }): ReactNode {
  const { analysis, isWhole, muted, omitted } = props;
  const { frames } = analysis.summary;
  const faults = analysis.problems.filter(countsAgainst).length;
  const judged = isWhole ? counted(frames, 'frame') : `the ${counted(frames, 'frame')} that could be read`;
  if (!analysis.caughtUp) return <p className="grow dim">Checking… {count(frames)} frames so far</p>;
  if (faults + omitted > 0) {
    const moments = analysis.findings.filter(countsAgainst).length + omitted;
    return <p className="grow dim">{`${counted(faults, 'problem')}, in ${counted(moments, 'moment')}`}</p>;
  }
  if (muted.length > 0) {
    return (
      <p className="grow dim">
        <BellOff size={15} />
        {`The rules that are on find nothing in ${judged}. Muted, and so not checked: ${muted.join(', ')}.`}
      </p>
    );
  }
  return (
    <p className={isWhole ? 'grow' : 'grow dim'}>
      {isWhole && <CircleCheck size={15} className="all-clear" />} No problems in {judged}.
    </p>
  );
}
