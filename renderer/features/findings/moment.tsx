import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { sourceText } from '../../../core/analysis/causes/source';
import type { Finding } from '../../../core/analysis/finding';
import { quoted } from '../../../core/analysis/words/units';
import type { Session } from '../../kit/session/session';
import { frameOf, showFinding } from '../../kit/session/show-finding';
import { hasStills } from '../../kit/session/stills';
import { pressable } from '../../kit/ui/controls';
import { seconds } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { IgnoreMeshButton, OnlyHereButton } from './accept-buttons';
import { AcceptedBy } from './accepted';
import { sourceOf } from './source';
import { Thumbnail } from './thumbnail';

/** What a moment's problem already shows, and so is not shown again. */
export interface Told {
  cause?: string;
  source?: string;
  fix?: string;
  mesh?: string;
  isAccepted: boolean;
}

interface MomentProps {
  session: Session;
  finding: Finding;
  told: Told;
}

export function Moment({ session, finding, told }: MomentProps): ReactNode {
  const { timeline } = session;
  const { id, start, message, accepted } = finding;
  // Where a click puts the cursor. The checks can be ahead of the timeline while a run loads.
  const isLoaded = start < timeline.endTime;
  const time = isLoaded ? timeline.timeOf(frameOf(finding, timeline)) : start;
  const selected = session.isSelected('finding', id);
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (selected) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  return (
    <div ref={ref} className={selected ? 'moment chosen' : 'moment'} data-row-holder>
      <div
        role="option"
        aria-selected={selected}
        tabIndex={selected ? 0 : -1}
        data-row
        {...pressable(() => showFinding(session, finding))}
      >
        <div className="grow">
          <header>
            <b>{seconds(time, timeline.startTime)}</b>
            {accepted && !told.isAccepted && <span className="badge">accepted</span>}
          </header>
          <p>{withNames(message)}</p>
        </div>
        {hasStills(session) && (
          <Thumbnail
            session={session}
            time={isLoaded || session.caughtUp ? Math.max(time, (finding.start + finding.end) / 2) : undefined}
          />
        )}
      </div>
      {selected && <Particulars session={session} finding={finding} told={told} />}
    </div>
  );
}

function Particulars({ session, finding, told }: MomentProps): ReactNode {
  const { cause, fix, related, position, mesh, severity, accepted } = finding;
  const traced = sourceOf(session, [finding]);
  const source = traced && sourceText(traced);
  return (
    <div className="particulars">
      {cause && cause.text !== told.cause && <p>{withNames(cause.text)}</p>}
      {source && source !== told.source && <p>Written by {withNames(source)}</p>}
      {fix && fix !== told.fix && (
        <p>
          <b>Usual fix.</b> {withNames(fix)}
        </p>
      )}
      {mesh !== undefined && !finding.message.includes(quoted(mesh)) && (
        <p className="dim">
          The mesh is <code>{mesh}</code>.
        </p>
      )}
      {related && <p className="dim">It also tripped {related.join(', ')}.</p>}
      {accepted && !told.isAccepted && <AcceptedBy session={session} findings={[finding]} />}
      {severity !== 'info' && (
        <footer>
          {position && <OnlyHereButton finding={finding} />}
          {mesh !== undefined && mesh !== told.mesh && <IgnoreMeshButton mesh={mesh} findings={[finding]} />}
        </footer>
      )}
    </div>
  );
}
