import './what-if.css';
import { ChartLine, Check, Download, Gauge, Play, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { meters, moment } from '../../../core/analysis/words/units';
import { isPath } from '../../../core/editing/keys';
import { clamp } from '../../../core/math/scalar';
import type { TunableMessage, TunedValue } from '../../../protocol/messages';
import { ActionButton } from '../../kit/actions/action-button';
import { Editor } from '../../kit/edits/editor';
import { shownValue } from '../../kit/edits/edits';
import { showValue } from '../../kit/edits/fields';
import { showPanel } from '../../kit/panels';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Empty, IconButton } from '../../kit/ui/controls';
import { rangeText, sentence } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { useRerender } from '../../kit/ui/use-rerender';
import { canReplay, usesTape, whatIfOf } from './what-if';
import { whatIfActions } from './what-if-actions';

export function WhatIfPanel(): ReactNode {
  const session = useLiveSession();
  if (!canReplay(session)) {
    return (
      <Empty call="scope.replay({ save, restore, step })">
        A run with a tape, which the script tag records, is played again here with other values. So is a running game
        that can save and restore its state, in any engine.
      </Empty>
    );
  }
  const whatIf = whatIfOf(session);
  const actions = whatIfActions(session);
  const tunables = session.timeline.model.tunables.values();
  const add = (path: string): void => {
    whatIf.change(path, shownValue(session, path));
    showPanel('compare');
  };
  return (
    <>
      <div className="toolbar">
        {!usesTape(session) && <ActionButton from={actions} id="replay" icon={Play} label="Replay" showLabel />}
        <ActionButton from={actions} id="sweep" icon={ChartLine} label="Sweep…" showLabel />
        <ActionButton from={actions} id="frame-rates" icon={Gauge} label="Frame rates" showLabel />
      </div>
      <div className="scroll what-if">
        <Status session={session} />
        {[...whatIf.changes.keys()].map((path) => {
          const tunable = session.timeline.model.tunables.get(path);
          return tunable && <Change key={path} session={session} tunable={tunable} />;
        })}
        <div className="row">
          <select
            className="grow"
            aria-label="Try another value of"
            value=""
            onChange={({ target }) => add(target.value)}
          >
            <option value="" disabled>
              Try another value of…
            </option>
            {tunables
              .filter(({ path, value }) => !whatIf.changes.has(path) && !isPath(value))
              .map(({ path }) => (
                <option key={path}>{path}</option>
              ))}
          </select>
          <ActionButton from={actions} id="replay-tuned" icon={Download} />
        </div>
      </div>
      <div className="toolbar below">
        <ActionButton from={actions} id="apply-what-if" icon={Check} label="Apply to the game" showLabel />
        <span className="grow" />
        <ActionButton from={actions} id="clear-what-if" icon={X} label="Clear" showLabel />
      </div>
    </>
  );
}

function Status({ session }: { session: Session }): ReactNode {
  const { check, ghostJob, studyJob, areInherited, changes } = whatIfOf(session);
  const { selection } = session.playhead;
  const error = ghostJob.error ?? studyJob.error;
  const isTaped = usesTape(session);
  const busy = ghostJob.busy || studyJob.busy;
  const replayed = session.second?.kind === 'what-if' ? session.second.range : undefined;
  // The first frame of a range is a step after its start.
  const cutShort = !isTaped && selection && replayed && replayed.start - selection.start > 1;
  return (
    <>
      <div className="row dim" role="status">
        <span className="grow clip">
          {selection
            ? rangeText(selection, session.timeline.startTime)
            : `Mark a range, or use ${isTaped ? 'the whole run' : 'the last 10 s'}`}
        </span>
        {busy && <span>Replaying…</span>}
        {!busy && !isTaped && check && !check.mismatch && (
          <span title="With nothing changed, the replay is the recording">Deterministic</span>
        )}
      </div>
      {error && !isTaped && (
        <div className="note error" role="alert">
          <span>{withNames(sentence(error))}</span>
        </div>
      )}
      {areInherited && changes.size > 0 && (
        <div className="note">These values are kept from the game's last run. Replay tries them on this one.</div>
      )}
      {cutShort && <div className="note warning">The game only reaches back to {moment(replayed.start)}.</div>}
      {check?.mismatch && (
        <div className="note warning" role="alert">
          The game is not deterministic. With nothing changed, the replay leaves the recording at{' '}
          {moment(check.mismatch.time)}, by up to {meters(check.mismatch.peakMeters)}. Look for state that save leaves
          out, and for clocks or random numbers in the step.
        </div>
      )}
    </>
  );
}

function Change({ session, tunable }: { session: Session; tunable: TunableMessage }): ReactNode {
  const whatIf = whatIfOf(session);
  const render = useRerender();
  const { path, min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY, choices } = tunable;
  // Shown as the game will apply it.
  const limited = (number: number): number => clamp(number, min, max);
  const change = (value: TunedValue): void => {
    if (Array.isArray(value)) whatIf.change(path, value.map(limited));
    else whatIf.change(path, typeof value === 'number' && !choices ? limited(value) : value);
    render();
  };
  // The path itself names the field that edits the running game.
  const words = path.replaceAll('/', ' ');
  const played = session.timeline.model.tunedValue(path, session.playhead.selection?.end);
  return (
    <div className="tunable" data-changed>
      <div className="row">
        <span className="name clip" title={`${path}, played with ${showValue(played)}`}>
          {path}
        </span>
        <span className="editor">
          <Editor
            tunable={tunable}
            name={`What if ${words}`}
            value={whatIf.changes.get(path)}
            onCommit={change}
            onSlide={change}
          />
        </span>
        <IconButton icon={X} label={`Leave ${words} as played`} onClick={() => whatIf.change(path, undefined)} />
      </div>
    </div>
  );
}
