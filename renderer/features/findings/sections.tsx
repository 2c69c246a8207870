import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { RULE_NAMES } from '../../../core/analysis/catalogue';
import type { Summary } from '../../../core/analysis/finding';
import { useHub } from '../../kit/hub/connection';
import { Property } from '../../kit/series/property';
import { Button, IconButton, Section } from '../../kit/ui/controls';
import { withNames } from '../../kit/ui/names';
import { adjustRule, mutedRules, setMuted } from './rule-settings';

export function Figures({ summary }: { summary: Summary }): ReactNode {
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

export function Rules({ skipped }: { skipped: Map<string, string> }): ReactNode {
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
