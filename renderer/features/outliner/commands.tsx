import { Cast, type LucideIcon, MapPin, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommandMessage } from '../../../protocol/messages';
import { showPanel } from '../../kit/panels';
import { engage, isEngaged, sendCommand } from '../../kit/scene/commands';
import type { Session } from '../../kit/session/session';
import { complain } from '../../kit/ui/toasts';

const KINDS: Record<string, [LucideIcon, string]> = {
  point: [MapPin, 'Then click a place in the debug view'],
  pose: [Cast, 'While this is on, the cursor drives the game’s camera'],
};

/** Something that the game has offered to do. */
export function CommandRow({ session, command }: { session: Session; command: CommandMessage }): ReactNode {
  const { name, takes, choices = [] } = command;
  const disabled = !session.info.connected;
  if (takes === 'choice') {
    // The game does not say which choice is in force, so this shows none, and the same one can be sent again.
    return (
      <div className="row">
        <select
          className="grow"
          aria-label={name}
          disabled={disabled}
          value=""
          onChange={({ target }) => sendCommand(session, name, choices[Number(target.value)]).catch(complain)}
        >
          <option value="" hidden>
            {name}…
          </option>
          {[...choices.entries()].map(([place, choice]) => (
            <option key={place} value={place}>
              {choice}
            </option>
          ))}
        </select>
      </div>
    );
  }
  const [Icon, help] = takes ? KINDS[takes] : [Zap, undefined];
  const choose = (): void => {
    if (takes === 'point') showPanel('view');
    engage(session, command).catch(complain);
  };
  return (
    <button
      type="button"
      className="row"
      title={help ? `${name}. ${help}.` : name}
      aria-pressed={isEngaged(session, command)}
      disabled={disabled}
      onClick={choose}
    >
      <Icon size={12} className="dim" aria-hidden />
      <span className="clip">{name}</span>
    </button>
  );
}
