import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActionButton } from '../../kit/actions/action-button';
import type { Session } from '../../kit/session/session';
import { usesTape } from './what-if';
import { whatIfActions } from './what-if-actions';

/** For the top bar. A game that replays itself does so on the code that it has, which proves no fix. */
export function ReplayButton({ session }: { session: Session }): ReactNode {
  return (
    usesTape(session) && (
      <ActionButton from={whatIfActions(session)} id="replay" icon={RotateCcw} label="Replay" showLabel />
    )
  );
}
