import type { TimeControl } from '../../../protocol/messages';
import { type ActionList, needsRun } from '../../kit/actions/action';
import { preference } from '../../kit/hub/preferences';
import type { Session } from '../../kit/session/session';

export const GAME_SPEEDS = [1, 0.5, 0.25, 0.1, 0.05];
export const SLOW_KINDS: Record<TimeControl['slow'], string> = { dt: 'smaller dt', updates: 'fewer updates' };

/** How many frames "Step" runs. */
export const stepCount = preference('stepCount', 1);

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
        return shown.control({ paused: !status?.paused });
      },
    },
    { id: 'step', label: 'Step', shortcut: '.', enabled, run: (shown) => shown.step(stepCount.get()) },
    { id: 'step-ten', label: 'Step 10 frames', shortcut: '>', enabled, run: (shown) => shown.step(10) },
    ...GAME_SPEEDS.map((scale, i) => ({
      id: `speed-${scale}`,
      label: scale === 1 ? 'Full speed' : `${scale}× speed`,
      shortcut: `CmdOrCtrl+${i + 1}`,
      separated: i === 0,
      enabled,
      checked: (status?.scale ?? 1) === scale,
      run: (shown: Session) => shown.control({ scale }),
    })),
    ...(['dt', 'updates'] as const).map((slow, i) => ({
      id: `slow-${slow}`,
      label: `Slow by ${SLOW_KINDS[slow]}`,
      separated: i === 0,
      enabled,
      checked: (status?.slow ?? 'dt') === slow,
      run: (shown: Session) => shown.control({ slow }),
    })),
  ]);
};
