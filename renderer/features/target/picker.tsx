import type { ReactNode } from 'react';
import type { TargetStatus } from '../../../protocol/messages';
import { perform } from '../../kit/actions/action';
import { useLiveSession } from '../../kit/session/hooks';
import { targetActions } from './actions';
import './target.css';

const UPDATE_MS = 300;

function describe({ name, by, picked }: TargetStatus): string {
  if (by === 'person') return picked === undefined ? 'none' : name === undefined ? `${picked}, not found yet` : picked;
  if (name === undefined) return 'none found';
  return by === 'guess' ? `${name}, a guess` : name;
}

/** Says what an attached game's camera is taken to follow, and lets a person say otherwise. */
export function TargetPicker(): ReactNode {
  const session = useLiveSession(UPDATE_MS);
  const status = session.info.status?.target;
  if (!status || !session.info.connected) return null;
  const actions = targetActions(session);
  return (
    <label
      className="target-picker"
      title="The checks of sight and framing need it. Select a mesh to find it in this list."
    >
      <span className="dim">Target</span>
      <select
        aria-label="Target"
        value=""
        onChange={({ target }) => perform(actions.find(({ id }) => id === target.value))}
      >
        <option value="" hidden>
          {describe(status)}
        </option>
        {actions.map(({ id, label, checked }) => (
          <option key={id} value={id} disabled={checked}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
