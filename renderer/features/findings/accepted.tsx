import { Pencil, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Acceptance } from '../../../core/analysis/config';
import type { Finding } from '../../../core/analysis/finding';
import { matches } from '../../../core/analysis/problems/accept';
import { counted } from '../../../core/analysis/words/units';
import { useHub } from '../../kit/hub/connection';
import type { Session } from '../../kit/session/session';
import { IconButton, Section } from '../../kit/ui/controls';
import { DialogForm, openDialog } from '../../kit/ui/dialog';
import { withNames } from '../../kit/ui/names';
import { setReason, takeBack } from './accept';
import { decisionsOf, decisionText, scopeOf } from './entries';

function useDecisions(): Acceptance[][] {
  return decisionsOf(useHub(({ state }) => state?.checks.config.accept) ?? []);
}

function matchedBy(decision: Acceptance[], findings: Finding[], { timeline }: Session): number {
  return findings.filter((finding) => decision.some((entry) => matches(entry, finding, timeline.model.space))).length;
}

/** All that the config accepts, whether this run has it or not. */
export function AcceptedSection({ session, findings }: { session: Session; findings: Finding[] }): ReactNode {
  const path = useHub(({ state }) => state?.checks.path);
  const decisions = useDecisions();
  return (
    <Section title="Accepted" aside={decisions.length === 0 && 'nothing yet'}>
      {decisions.map((decision, i) => {
        const matched = matchedBy(decision, findings, session);
        const tally = `${matched > 0 ? counted(matched, 'moment') : 'Nothing'} in this run`;
        // biome-ignore lint/suspicious/noArrayIndexKey: a file may hold one entry twice
        return <Decision key={scopeOf(decision[0]) + i} decision={decision} tally={tally} />;
      })}
      <p className="lacking config-path">
        What you accept is kept in <code>{path}</code>. A check in CI that is given this file does not count it either.
      </p>
    </Section>
  );
}

/** The entries that accept some findings, shown where those are. */
export function AcceptedBy({ session, findings }: { session: Session; findings: Finding[] }): ReactNode {
  return useDecisions().map(
    (decision, i) =>
      matchedBy(decision, findings, session) > 0 && (
        // biome-ignore lint/suspicious/noArrayIndexKey: a file may hold one entry twice
        <Decision key={scopeOf(decision[0]) + i} decision={decision} lead="Accepted: " />
      ),
  );
}

function Decision({ decision, lead, tally }: { decision: Acceptance[]; lead?: string; tally?: string }): ReactNode {
  const [{ why }] = decision;
  const text = decisionText(decision);
  return (
    <fieldset className="decision" aria-label={text.replaceAll('`', '')}>
      <p>
        {lead}
        {withNames(text)}
      </p>
      {why && <p className="reason">{why}</p>}
      <footer>
        <span className="grow clip dim">{tally}</span>
        <IconButton
          icon={Pencil}
          label={why ? 'Edit the reason' : 'Say why'}
          showLabel={!why}
          onClick={() => askWhy(decision)}
        />
        <IconButton icon={Undo2} label="Take back" showLabel onClick={() => takeBack(decision)} />
      </footer>
    </fieldset>
  );
}

function askWhy(decision: Acceptance[]): void {
  openDialog(
    'Why is this accepted?',
    <DialogForm action="Save" onSubmit={(data) => setReason(decision, String(data.get('why')))}>
      <p>{withNames(decisionText(decision))}.</p>
      <label className="field">
        Reason
        <input name="why" defaultValue={decision[0].why} autoComplete="off" />
      </label>
    </DialogForm>,
  );
}
