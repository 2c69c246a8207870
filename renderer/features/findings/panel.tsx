import { gapText } from '../../../core/model/gap';
import { withNames } from '../../kit/ui/names';
import { Card } from './card';
import { mutedRules, setMuted } from './rule-settings';
import './findings.css';
import { BellOff, CircleCheck, SlidersHorizontal, TriangleAlert } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { RULE_NAMES } from '../../../core/analysis/catalogue';
import type { Summary } from '../../../core/analysis/finding';
import { useHub } from '../../kit/hub/connection';
import { Property } from '../../kit/series/property';
import { useLiveSession } from '../../kit/session/hooks';
import { Button, Empty, IconButton, Section } from '../../kit/ui/controls';
import { count, plural } from '../../kit/ui/format';
import { adjustRule } from './rule-settings';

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
      {caughtUp && findings.length === 0 && (
        <NothingFound frames={summary.frames} isWhole={gaps.length === 0} muted={mutedRules(session.checks)} />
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

function NothingFound({ frames, isWhole, muted }: { frames: number; isWhole: boolean; muted: string[] }): ReactNode {
  const judged = isWhole ? plural(frames, 'frame') : `the ${plural(frames, 'frame')} that could be read`;
  if (muted.length > 0) {
    return (
      <p className="all-clear dim">
        <BellOff size={15} />{' '}
        {`The rules that are on find nothing in ${judged}. Muted, and so not checked: ${muted.join(', ')}.`}
      </p>
    );
  }
  return (
    <p className={isWhole ? 'all-clear' : 'all-clear dim'}>
      {isWhole && <CircleCheck size={15} />} No faults in {judged}.
    </p>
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
  const muted = mutedRules(useHub(({ state }) => state?.checks.config) ?? {});
  return (
    <Section
      title="Rules"
      aside={`${RULE_NAMES.length - skipped.size - muted.length} of ${RULE_NAMES.length} could judge this run`}
    >
      {muted.map((rule) => (
        <div key={rule} className="row muted">
          <span className="grow dim">{rule} is muted</span>
          <Button onClick={() => setMuted(rule, false)}>Unmute</Button>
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
