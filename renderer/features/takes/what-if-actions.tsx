import { type ReactNode, useState } from 'react';
import { sameValue } from '../../../core/same-value';
import { canVary } from '../../../core/tuning/axis';
import { SWEEP_POINTS, sweepRange } from '../../../core/tuning/sweep';
import { type ActionList, needsRun } from '../../kit/actions/action';
import { shownValue } from '../../kit/edits/edits';
import { showPanel } from '../../kit/panels';
import type { Session } from '../../kit/session/session';
import { DialogForm, openDialog } from '../../kit/ui/dialog';
import { applyToGame } from './apply';
import { askToFindValues, selectedProblem } from './find-values';
import { canReplay, usesTape, whatIfOf } from './what-if';

function SweepForm({ session }: { session: Session }): ReactNode {
  const whatIf = whatIfOf(session);
  const tunables = session.timeline.model.tunables.values().filter(canVary);
  const [path, setPath] = useState(whatIf.sweep?.path ?? [...whatIf.changes.keys()].at(-1));
  const tunable = tunables.find((other) => other.path === path) ?? tunables[0];
  if (!tunable) return <p>The game has no number, switch or choice to sweep.</p>;
  const [from, to] = sweepRange(tunable);
  const submit = (data: FormData): void => {
    const numbers = ['from', 'to', 'count'].map((name) => (data.has(name) ? Number(data.get(name)) : undefined));
    whatIf.startSweep(tunable.path, ...numbers);
    showPanel('compare');
  };
  const field = (name: string, label: string, value: number, limits: object = { step: 'any' }): ReactNode => (
    <label key={`${tunable.path} ${name}`} className="field">
      {label}
      <input type="number" required name={name} defaultValue={value} {...limits} />
    </label>
  );
  const unit = tunable.unit ? ` (${tunable.unit})` : '';
  return (
    <DialogForm action="Sweep" onSubmit={submit}>
      <p>The game replays the range once for each value. Your other what-if changes stay in force.</p>
      <label className="field">
        Tunable
        <select value={tunable.path} onChange={({ target }) => setPath(target.value)}>
          {tunables.map((each) => (
            <option key={each.path}>{each.path}</option>
          ))}
        </select>
      </label>
      {typeof tunable.value === 'number' &&
        !tunable.choices && [
          field('from', `From${unit}`, from),
          field('to', `To${unit}`, to),
          field('count', 'Values', SWEEP_POINTS.usual, { min: 2, max: SWEEP_POINTS.most }),
        ]}
    </DialogForm>
  );
}

function askAddress(session: Session): void {
  const whatIf = whatIfOf(session);
  const submit = (data: FormData): void => {
    whatIf.url = String(data.get('url')).trim() || undefined;
    whatIf.replay();
    showPanel('compare');
  };
  openDialog(
    'Replay at another address',
    <DialogForm action="Replay" onSubmit={submit}>
      <p>
        A replay loads the game from where it was recorded, if that is on this machine. Leave this empty to keep to
        that.
      </p>
      <label className="field">
        The game's address
        <input type="url" name="url" defaultValue={whatIf.url} placeholder="http://localhost:5173/" />
      </label>
    </DialogForm>,
  );
}

/** Each value that the game holds now, where the range was played with another. */
function takeGameValues(session: Session): void {
  const whatIf = whatIfOf(session);
  const { model } = session.timeline;
  whatIf.replay();
  for (const path of model.tunables.keys()) {
    const value = shownValue(session, path);
    const played = model.tunedValue(path, session.playhead.selection?.start);
    if (value !== undefined && !sameValue(value, played)) whatIf.change(path, value);
  }
}

export const whatIfActions: ActionList = (session) => {
  const enabled = session !== undefined && canReplay(session);
  const whatIf = session && whatIfOf(session);
  const isTaped = session !== undefined && usesTape(session);
  const changed = !!whatIf?.changes.size;
  const showing =
    (run: (shown: Session) => void) =>
    (shown: Session): void => {
      run(shown);
      if (!usesTape(shown)) showPanel('what-if');
      showPanel('compare');
    };
  return needsRun(session, [
    {
      id: 'replay',
      label: isTaped ? "Replay on today's code" : 'Replay the range',
      separated: true,
      enabled,
      run: showing(() => whatIf?.replay()),
    },
    {
      id: 'replay-on-save',
      label: 'Replay on save',
      enabled: isTaped,
      checked: whatIf?.onSave.isOn ?? false,
      run: showing(() => whatIf?.replayOnSave(!whatIf.onSave.isOn)),
    },
    { id: 'replay-address', label: 'Replay at another address…', enabled: isTaped, run: askAddress },
    { id: 'replay-tuned', label: "Replay it with the game's present values", enabled, run: showing(takeGameValues) },
    {
      id: 'sweep',
      label: 'Sweep a tunable…',
      enabled,
      run: (shown) => openDialog('Sweep a tunable', <SweepForm session={shown} />),
    },
    {
      id: 'find-values',
      label: 'Find values for a problem…',
      enabled: enabled && selectedProblem(session) !== undefined,
      run: (shown) => askToFindValues(shown, selectedProblem(shown)),
    },
    { id: 'frame-rates', label: 'Test frame rates', enabled, run: showing(() => whatIf?.testRates()) },
    {
      id: 'apply-what-if',
      label: 'Apply the what-if to the game',
      enabled: changed,
      run: (shown) => applyToGame(shown, whatIf?.values ?? {}, 'the what-if'),
    },
    {
      id: 'clear-what-if',
      label: 'Clear the what-if',
      enabled: changed || !!(whatIf?.check ?? whatIf?.sweep) || whatIf?.studyJob.busy === true,
      run: () => whatIf?.clear(),
    },
  ]);
};
