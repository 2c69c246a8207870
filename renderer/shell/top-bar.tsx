import { Map as MapIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../core/analysis/words/units';
import type { RunInfo } from '../../core/viewer-protocol';
import { ProblemCount } from '../features/findings/count';
import { GameControls } from '../features/game/controls';
import { showPlaytests, useView } from '../features/playtests/view';
import { ReplayButton } from '../features/takes/replay-button';
import { bridge } from '../kit/hub/address';
import { useHub } from '../kit/hub/connection';
import { useUpdates } from '../kit/session/hooks';
import type { Session } from '../kit/session/session';
import { canShow, showRun, useCurrent } from '../kit/session/sessions';
import { IconButton } from '../kit/ui/controls';
import { clockTime, count, seconds } from '../kit/ui/format';
import { Menubar, NativeMenus } from './menubar';

/** Its value in the list of runs, which no run has for an id. */
const PLAYTESTS = 'playtests';

export function TopBar(): ReactNode {
  const hasPlaytests = useHub(({ state }) => state?.playtests !== undefined);
  const { session } = useCurrent();
  return (
    <header className="top-bar toolbar">
      <img src="/icon.svg" alt="" width={20} height={20} />
      {bridge ? <NativeMenus bridge={bridge} /> : <Menubar />}
      <span className="divider" />
      <RunPicker shown={session?.info.id} />
      {hasPlaytests && session?.info.kind === 'file' && (
        <IconButton
          icon={MapIcon}
          label="Trouble map"
          title="Back to the playtests"
          showLabel
          onClick={() => showPlaytests()}
        />
      )}
      {session && <RunControls session={session} />}
    </header>
  );
}

function describeRun({ name, kind, connected, status, startedAt }: RunInfo): string {
  const state = status?.paused ? 'paused' : 'connected';
  return kind === 'file' ? name : `${name} · ${connected ? state : 'ended'} · ${clockTime(startedAt)}`;
}

function RunPicker({ shown }: { shown: string | undefined }): ReactNode {
  const runs = useHub(({ state }) => state?.runs) ?? [];
  const playtests = useHub(({ state }) => state?.playtests?.name);
  const showsPlaytests = useView(({ isShown }) => isShown);
  const pick = (value: string): void =>
    value === '' || value === PLAYTESTS ? showPlaytests(value === PLAYTESTS) : showRun(value);
  return (
    <select
      className="run-picker"
      aria-label="Game or file"
      value={shown ?? (showsPlaytests ? PLAYTESTS : '')}
      onChange={({ target }) => pick(target.value)}
    >
      <option value="">Start screen</option>
      {playtests !== undefined && <option value={PLAYTESTS}>Playtests: {playtests}</option>}
      {runs.toReversed().map((run) => (
        <option key={run.id} value={run.id} disabled={!canShow(run.id)}>
          {describeRun(run)}
        </option>
      ))}
    </select>
  );
}

function stateOf({ info, playhead }: Session): [label: string, tone: string] {
  if (info.kind === 'file') return ['file', 'idle'];
  if (!info.connected) return ['ended', 'idle'];
  if (info.status?.paused) return ['paused', 'held'];
  return playhead.mode === 'live' ? ['live', 'live'] : ['looking back', 'held'];
}

function RunControls({ session }: { session: Session }): ReactNode {
  useUpdates(session);
  const { timeline, playhead } = session;
  const [label, tone] = stateOf(session);
  return (
    <>
      <span className={`run-state ${tone}`} role="status" aria-label="State of the run">
        {label}
      </span>
      {session.controllable && <GameControls session={session} />}
      <span className="divider" />
      <span className="readout">
        <span className="dim">frame </span>
        <span data-testid="cursor-frame">
          {timeline.frameCount > 0 ? count(session.frame?.frame ?? playhead.index) : '–'}
        </span>
      </span>
      <span className="readout" data-testid="cursor-time">
        {seconds(playhead.time, timeline.startTime, 3)}
      </span>
      <span className="grow" />
      {timeline.history.dropped > 0 && (
        <span className="warning">{counted(timeline.history.dropped, 'frame')} missing</span>
      )}
      <ReplayButton session={session} />
      <ProblemCount session={session} />
    </>
  );
}
