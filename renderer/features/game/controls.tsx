import { Pause, Play, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { clamp } from '../../../core/math/scalar';
import type { TimeControl } from '../../../protocol/messages';
import { ActionButton } from '../../kit/actions/action-button';
import type { Session } from '../../kit/session/session';
import { complain } from '../../kit/ui/toasts';
import { useTyping } from '../../kit/ui/typing';
import { GAME_SPEEDS, gameActions, SLOW_KINDS, stepCount } from './actions';

/** The protocol's limit. */
const MAX_STEPS = 100_000;

export function GameControls({ session }: { session: Session }): ReactNode {
  const actions = gameActions(session);
  const { paused = false, scale = 1, slow = 'dt' } = session.info.status ?? {};
  const change = (to: Partial<TimeControl>): unknown => session.control(to).catch(complain);
  return (
    <>
      <span className="divider" />
      <span className="pause-button">
        <ActionButton from={actions} id="pause" icon={paused ? Play : Pause} showLabel />
      </span>
      <ActionButton from={actions} id="step" icon={StepForward} showLabel />
      <StepCount />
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
        className="slow-kind"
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

/** It takes only digits, and so never shows a number other than the one that a step runs. */
function StepCount(): ReactNode {
  const steps = stepCount.use();
  const [isEmpty, setEmpty] = useState(false);
  const change = (text: string): void => {
    setEmpty(text === '');
    if (text !== '') stepCount.set(clamp(Math.round(Number(text)), 1, MAX_STEPS));
  };
  return (
    <input
      ref={useTyping(() => setEmpty(false))}
      className="step-count"
      type="number"
      inputMode="numeric"
      min={1}
      aria-label="Frames to advance"
      title="How many frames one step runs"
      value={isEmpty ? '' : String(steps)}
      placeholder={String(steps)}
      onChange={({ target }) => change(target.value)}
      onBlur={() => setEmpty(false)}
    />
  );
}
