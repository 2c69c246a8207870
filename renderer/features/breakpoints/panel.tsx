import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { RULE_NAMES } from '../../../core/analysis/catalogue';
import type { Condition } from '../../../core/timeline/breakpoint';
import { seriesKey } from '../../../core/timeline/series';
import { type ActionList, needsRun } from '../../kit/actions/action';
import { showPanel } from '../../kit/panels';
import { SeriesField } from '../../kit/series/picker';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Empty, IconButton } from '../../kit/ui/controls';
import { DialogForm, openDialog } from '../../kit/ui/dialog';
import { breakpoints, conditionText } from './watch';

export const breakpointActions: ActionList = (session) =>
  needsRun(session, [
    { id: 'add-breakpoint', label: 'Add a breakpoint…', shortcut: 'F9', separated: true, run: askBreakpoint },
  ]);

function askBreakpoint(session: Session): void {
  openDialog('Add a breakpoint', <BreakpointForm session={session} />);
}

export function BreakpointsPanel(): ReactNode {
  const session = useLiveSession(500);
  const all = breakpoints.use();
  return (
    <>
      <div className="toolbar">
        <IconButton icon={Plus} label="Add a breakpoint" showLabel onClick={() => askBreakpoint(session)} />
        {!session.controllable && <span className="dim clip">They wait for a live game.</span>}
      </div>
      {all.length === 0 && (
        <Empty>
          A breakpoint stops the game when a fault is found, a hint changes or a value crosses a limit, and puts the
          cursor on the frame that did it.
        </Empty>
      )}
      <div className={all.length > 0 ? 'scroll' : undefined}>
        {all.map(({ id, enabled, condition }) => (
          <div key={id} className="row">
            <label className="grow with-unit">
              <input
                type="checkbox"
                checked={enabled}
                onChange={() =>
                  breakpoints.set(all.map((other) => (other.id === id ? { ...other, enabled: !enabled } : other)))
                }
              />
              <span className="clip">When {conditionText(condition, session.timeline.model)}</span>
            </label>
            <IconButton
              icon={X}
              label="Remove the breakpoint"
              onClick={() => breakpoints.set(all.filter((other) => other.id !== id))}
            />
          </div>
        ))}
      </div>
    </>
  );
}

function conditionOf(on: Condition['on'], series: string, data: FormData): Condition {
  const text = (name: string): string => String(data.get(name));
  if (on === 'rule') return { on, rule: text('rule') || undefined };
  if (on === 'hint') return { on, hint: text('hint') || undefined };
  return { on, series, crossing: text('crossing') as 'above' | 'below', limit: Number(text('limit')) };
}

function BreakpointForm({ session }: { session: Session }): ReactNode {
  const [on, setOn] = useState<Condition['on']>('rule');
  const [series, setSeries] = useState(seriesKey('view', '', 'speed'));
  const submit = (data: FormData): void => {
    const condition = conditionOf(on, series, data);
    const id = JSON.stringify(condition);
    breakpoints.set([...breakpoints.get().filter((other) => other.id !== id), { id, enabled: true, condition }]);
    showPanel('breakpoints');
  };
  const hints = new Set([...session.timeline.model.hints.keys(), ...session.timeline.history.names('hint')]);
  const choice = (label: string, name: string, options: Iterable<string>): ReactNode => (
    <label className="field" key={name}>
      {label}
      <select name={name}>
        <option value="">any</option>
        {[...options].map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
  return (
    <DialogForm action="Add" onSubmit={submit}>
      <label className="field">
        Stop the game when
        <select value={on} onChange={({ target }) => setOn(target.value as Condition['on'])}>
          <option value="rule">a fault is found</option>
          <option value="hint">the winning hint changes</option>
          <option value="value">a value crosses a limit</option>
        </select>
      </label>
      {on === 'rule' && choice('Rule', 'rule', RULE_NAMES)}
      {on === 'hint' && choice('To the hint', 'hint', hints)}
      {on === 'value' && (
        <>
          <SeriesField session={session} label="Series" series={series} onChoose={setSeries} />
          <div className="field">
            <select name="crossing" aria-label="Direction">
              <option value="above">goes above</option>
              <option value="below">goes below</option>
            </select>
            <input name="limit" aria-label="Limit" type="number" step="any" required />
          </div>
        </>
      )}
    </DialogForm>
  );
}
