import { CircleCheck, Pause, Play, StepForward, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunInfo } from '../../core/viewer-protocol';
import type { TimeControl } from '../../protocol/messages';
import { control, GAME_SPEEDS, gameActions, SLOW_KINDS, stepCount } from '../features/game/actions';
import { ActionButton } from '../kit/actions/action-button';
import { bridge } from '../kit/hub/address';
import { useHub } from '../kit/hub/connection';
import { useUpdates } from '../kit/session/hooks';
import type { Session } from '../kit/session/session';
import { showRun, useCurrent } from '../kit/session/sessions';
import { Button } from '../kit/ui/controls';
import { clockTime, count, plural, seconds } from '../kit/ui/format';
import { complain } from '../kit/ui/toasts';
import { showPanel } from './layout';
import { Menubar, NativeMenus } from './menubar';

export function TopBar(): ReactNode {
  const { session } = useCurrent();
  return (
    <header className="top-bar toolbar">
      <img src="/icon.svg" alt="" width={20} height={20} />
      {bridge ? <NativeMenus bridge={bridge} /> : <Menubar />}
      <span className="divider" />
      <RunPicker shown={session?.info.id} />
      {session && <RunControls session={session} />}
    </header>
  );
}

function describeRun({ name, kind, connected, startedAt }: RunInfo): string {
  return kind === 'file' ? name : `${name} · ${connected ? 'connected' : 'ended'} · ${clockTime(startedAt)}`;
}

function RunPicker({ shown }: { shown: string | undefined }): ReactNode {
  const runs = useHub(({ state }) => state?.runs) ?? [];
  return (
    <select
      className="run-picker"
      aria-label="Game or file"
      value={shown ?? ''}
      onChange={({ target }) => showRun(target.value || undefined)}
    >
      <option value="">Start screen</option>
      {runs.toReversed().map((run) => (
        <option key={run.id} value={run.id}>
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
        <span className="warning">{plural(timeline.history.dropped, 'frame')} missing</span>
      )}
      <FindingCount session={session} />
    </>
  );
}

function GameControls({ session }: { session: Session }): ReactNode {
  const actions = gameActions(session);
  const { paused = false, scale = 1, slow = 'dt' } = session.info.status ?? {};
  const change = (to: Partial<TimeControl>): unknown => control(session, to).catch(complain);
  return (
    <>
      <span className="divider" />
      <span className="pause-button">
        <ActionButton from={actions} id="pause" icon={paused ? Play : Pause} showLabel />
      </span>
      <ActionButton from={actions} id="step" icon={StepForward} showLabel />
      <input
        className="step-count"
        type="number"
        min={1}
        aria-label="Frames to advance"
        title="How many frames one step runs"
        defaultValue={stepCount.use()}
        onChange={({ target }) => stepCount.set(Math.min(100_000, Math.max(1, Math.round(target.valueAsNumber) || 1)))}
      />
      <select
        aria-label="Game speed"
        title="Game speed"
        value={scale}
        onChange={({ target }) => change({ scale: Number(target.value) })}
      >
        {[...new Set([...GAME_SPEEDS, scale])].map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <select
        aria-label="Kind of slow motion"
        title="A smaller dt is smooth. Fewer updates keeps the normal dt, so a fault that depends on dt stays the same."
        value={slow}
        onChange={({ target }) => change({ slow: target.value as TimeControl['slow'] })}
      >
        {Object.entries(SLOW_KINDS).map(([kind, name]) => (
          <option key={kind} value={kind}>
            {name}
          </option>
        ))}
      </select>
    </>
  );
}

function FindingCount({ session: { analysis, timeline } }: { session: Session }): ReactNode {
  if (!analysis) return null;
  const faults = analysis.findings.filter(({ severity }) => severity !== 'info').length;
  const isWhole = timeline.gaps().length === 0;
  const isClear = faults === 0 && isWhole;
  return (
    <Button className={isClear ? 'dim' : 'warning'} onClick={() => showPanel('findings')}>
      {isClear ? <CircleCheck size={14} /> : <TriangleAlert size={14} />}
      {analysis.caughtUp || faults > 0 ? plural(faults, 'finding') : 'checking…'}
      {!isWhole && ', incomplete'}
    </Button>
  );
}
