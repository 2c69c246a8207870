import { BellOff, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { sourceText } from '../../../core/analysis/causes/source';
import type { Cause, Finding } from '../../../core/analysis/finding';
import type { Session } from '../../kit/session/session';
import { frameOf, showFinding } from '../../kit/session/show-finding';
import { IconButton, pressable, SEVERITY_ICONS } from '../../kit/ui/controls';
import { seconds } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { adjustRule, setMuted } from './rule-settings';

/** A replay that has the same fault at the same moment has traced it. */
function replayedSource({ second }: Session, { rule, camera, start }: Finding): Cause['source'] {
  const again = second?.kind === 'what-if' ? second.comparison.b.findings : [];
  return again.find((other) => other.rule === rule && other.camera === camera && other.start === start)?.cause?.source;
}

export function Card({
  session,
  finding,
  isTabStop,
}: {
  session: Session;
  finding: Finding;
  isTabStop: boolean;
}): ReactNode {
  const { rule, severity, camera, start, message, cause, fix, related } = finding;
  const { timeline } = session;
  // Where a click puts the cursor. The checks can be ahead of the timeline while a run loads.
  const time = start < timeline.endTime ? timeline.timeOf(frameOf(finding, timeline)) : start;
  const source = cause?.source ?? replayedSource(session, finding);
  const selected = session.isSelected('finding', finding.id);
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (selected) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  const Icon = SEVERITY_ICONS[severity];
  const show = (): void => showFinding(session, finding);
  return (
    <div ref={ref} className={selected ? 'finding chosen' : 'finding'}>
      <div role="option" aria-selected={selected} tabIndex={isTabStop ? 0 : -1} {...pressable(show)}>
        <header>
          <Icon size={14} style={{ color: `var(--${severity})` }} aria-label={severity} />
          <b>{rule}</b>
          <span className="grow clip dim">{camera}</span>
          <span className="dim">{seconds(time, timeline.startTime)}</span>
        </header>
        <p>{withNames(message)}</p>
        {cause && <p className={selected ? '' : 'dim'}>{withNames(cause.text)}</p>}
        {source && <p className={selected ? '' : 'dim'}>Written by {withNames(sourceText(source))}</p>}
        {selected && fix && (
          <p>
            <b>Usual fix.</b> {withNames(fix)}
          </p>
        )}
        {selected && related && <p className="dim">It also tripped {related.join(', ')}.</p>}
      </div>
      {selected && (
        <footer>
          <IconButton icon={SlidersHorizontal} label="Adjust the rule" showLabel onClick={() => adjustRule(rule)} />
          <IconButton icon={BellOff} label="Mute the rule" showLabel onClick={() => setMuted(rule, true)} />
        </footer>
      )}
    </div>
  );
}
