import type { TimeControl } from '../../../protocol/messages';
import { type ActionList, needsRun } from '../../kit/actions/action';
import { request } from '../../kit/hub/connection';
import { preference } from '../../kit/hub/preferences';
import type { Session } from '../../kit/session/session';

export const GAME_SPEEDS = [1, 0.5, 0.25, 0.1, 0.05];
export const SLOW_KINDS: Record<TimeControl['slow'], string> = { dt: 'smaller dt', updates: 'fewer updates' };

/** How many frames "Step" runs. */
export const stepCount = preference('stepCount', 1);

export function control(session: Session, change: Partial<TimeControl>): Promise<unknown> {
  return request('control', { run: session.info.id, ...change });
}

function step(session: Session, count: number): Promise<unknown> {
  session.move((playhead) => playhead.goLive());
  return request('step', { run: session.info.id, count });
}

export const gameActions: ActionList = (session) => {
  const enabled = session?.controllable === true;
  const status = session?.info.status;
  const isLive = session?.playhead.mode === 'live';
  return needsRun(session, [
    {
      id: 'pause',
      label: status?.paused ? 'Resume' : 'Pause',
      // Away from the live frame, the space bar plays what was recorded.
      shortcut: isLive ? 'Space' : 'P',
      alias: 'P',
      enabled,
      run(shown) {
        if (status?.paused) shown.move((playhead) => playhead.goLive());
        return control(shown, { paused: !status?.paused });
      },
    },
    { id: 'step', label: 'Step', shortcut: '.', enabled, run: (shown) => step(shown, stepCount.get()) },
    { id: 'step-ten', label: 'Step 10 frames', shortcut: '>', enabled, run: (shown) => step(shown, 10) },
    ...GAME_SPEEDS.map((scale, i) => ({
      id: `speed-${scale}`,
      label: scale === 1 ? 'Full speed' : `${scale}× speed`,
      shortcut: `CmdOrCtrl+${i + 1}`,
      separated: i === 0,
      enabled,
      checked: (status?.scale ?? 1) === scale,
      run: (shown: Session) => control(shown, { scale }),
    })),
    ...(['dt', 'updates'] as const).map((slow, i) => ({
      id: `slow-${slow}`,
      label: `Slow by ${SLOW_KINDS[slow]}`,
      separated: i === 0,
      enabled,
      checked: (status?.slow ?? 'dt') === slow,
      run: (shown: Session) => control(shown, { slow }),
    })),
  ]);
};
