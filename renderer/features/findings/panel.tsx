import { gapText } from '../../../core/model/gap';
import './findings.css';
import { BellOff, CircleCheck, SlidersHorizontal, TriangleAlert } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { RULE_NAMES } from '../../../core/analysis/catalogue';
import type { Finding, Summary } from '../../../core/analysis/finding';
import { useHub } from '../../kit/hub/connection';
import { Property } from '../../kit/series/property';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { frameOf, showFinding } from '../../kit/session/show-finding';
import { Button, Empty, IconButton, pressable, SEVERITY_ICONS, Section } from '../../kit/ui/controls';
import { count, plural, seconds } from '../../kit/ui/format';
import { adjustRule, changeRule } from './rule-settings';

const PAGE = 100;

export function FindingsPanel(): ReactNode {
  const session = useLiveSession(250);
  const [limit, setLimit] = useState(PAGE);
  const { analysis } = session;
  if (!analysis) return <Empty>Checking…</Empty>;
  const { findings, skipped, summary, caughtUp } = analysis;
  const gaps = session.timeline.gaps();
  const omitted = Object.values(analysis.omitted).reduce((sum, more) => sum + more, 0);
  // The newest are the ones that a person has just seen.
  const listed = (session.info.connected ? findings.toReversed() : findings).filter(
    ({ id }, i) => i < limit || session.isSelected('finding', id),
  );
  const tabStop = listed.find(({ id }) => session.isSelected('finding', id)) ?? listed[0];
  return (
    <div className="scroll">
      {!caughtUp && <p className="all-clear dim">Checking… {count(summary.frames)} frames so far</p>}
      {gaps.map((gap) => (
        <button
          type="button"
          key={gapText(gap)}
          className="gap"
          onClick={() => session.move((playhead) => playhead.seekTime(gap.start ?? gap.end ?? 0))}
        >
          <TriangleAlert size={14} />
          <span>Incomplete: {gapText(gap)}.</span>
        </button>
      ))}
      {caughtUp && findings.length === 0 && gaps.length > 0 && (
        <p className="all-clear dim">No faults in the {plural(summary.frames, 'frame')} that could be read.</p>
      )}
      {caughtUp && findings.length === 0 && gaps.length === 0 && (
        <p className="all-clear">
          <CircleCheck size={15} /> No faults in {plural(summary.frames, 'frame')}.
        </p>
      )}
      <div role="listbox" aria-label="Faults" onKeyDown={moveByArrow}>
        {listed.map((finding) => (
          <Card key={finding.id} session={session} finding={finding} isTabStop={finding === tabStop} />
        ))}
      </div>
      {findings.length > limit && (
        <button type="button" className="row dim" onClick={() => setLimit(limit + PAGE)}>
          Show more of {count(findings.length)}
        </button>
      )}
      {omitted > 0 && <p className="lacking">{count(omitted)} more were counted and not kept.</p>}
      <Figures summary={summary} />
      <Rules skipped={new Map(skipped.map(({ rule, needs }) => [rule, needs]))} />
    </div>
  );
}

/** The rules put a game's names between backticks. */
function withNames(text: string): ReactNode {
  return [...text.matchAll(/`([^`]*)`|[^`]+|`/g)].map(({ 0: whole, 1: name, index }) =>
    name === undefined ? whole : <code key={index}>{name}</code>,
  );
}

function moveByArrow(event: KeyboardEvent<HTMLElement>): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by || event.altKey) return;
  event.preventDefault();
  const options = [...event.currentTarget.querySelectorAll<HTMLElement>('[role=option]')];
  const next = options[options.findIndex((option) => option.parentElement?.contains(event.target as Node)) + by];
  next?.focus();
  next?.click();
}

function Card({ session, finding, isTabStop }: { session: Session; finding: Finding; isTabStop: boolean }): ReactNode {
  const { rule, severity, camera, start, message, cause, fix, related } = finding;
  const { timeline } = session;
  // Where a click puts the cursor. The checks can be ahead of the timeline while a run loads.
  const time = start < timeline.endTime ? timeline.timeOf(frameOf(finding, timeline)) : start;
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
          <IconButton
            icon={BellOff}
            label="Mute the rule"
            showLabel
            onClick={() => changeRule(rule, { severity: 'off' })}
          />
        </footer>
      )}
    </div>
  );
}

function Figures({ summary }: { summary: Summary }): ReactNode {
  return (
    <Section title="The run in figures">
      <Property name="duration" value={summary.duration} unit="s" decimals={2} />
      <Property name="target hidden" value={summary.hiddenSeconds} unit="s" decimals={2} />
      <Property name="target off screen" value={summary.offScreenSeconds} unit="s" decimals={2} />
      <Property name="peak turn rate" value={summary.peakTurnRate} unit="°/s" decimals={0} />
      <Property name="jerk, RMS" value={summary.rmsJerk} unit="m/s³" decimals={1} />
      <Property name="mean lag" value={summary.meanLag} unit="m" decimals={2} />
      <Property name="peak lag" value={summary.peakLag} unit="m" decimals={2} />
    </Section>
  );
}

function Rules({ skipped }: { skipped: Map<string, string> }): ReactNode {
  const rules = useHub(({ state }) => state?.checks.config.rules);
  const muted = RULE_NAMES.filter((rule) => rules?.[rule]?.severity === 'off');
  return (
    <Section
      title="Rules"
      aside={`${RULE_NAMES.length - skipped.size - muted.length} of ${RULE_NAMES.length} could judge this run`}
    >
      {muted.map((rule) => (
        <div key={rule} className="row muted">
          <span className="grow dim">{rule} is muted</span>
          <Button onClick={() => changeRule(rule, { severity: undefined })}>Unmute</Button>
        </div>
      ))}
      <details>
        <summary>All rules, and what the others need</summary>
        {RULE_NAMES.map((rule) => (
          <div key={rule}>
            <div className="row">
              <span className="grow">{rule}</span>
              {skipped.has(rule) && <span className="badge">cannot tell</span>}
              <IconButton icon={SlidersHorizontal} label={`Adjust ${rule}`} onClick={() => adjustRule(rule)} />
            </div>
            {skipped.has(rule) && <p className="lacking">Needs {withNames(skipped.get(rule) ?? '')}</p>}
          </div>
        ))}
      </details>
    </Section>
  );
}
