import { Move3d } from 'lucide-react';
import type { ReactNode } from 'react';
import { isPath } from '../../../core/editing/keys';
import type { TunableMessage } from '../../../protocol/messages';
import { hold, useHeld } from '../../kit/edits/held';
import { useSession } from '../../kit/session/hooks';
import { IconButton } from '../../kit/ui/controls';
import { editInView } from './actions';

/** In a tunable's row of the Tuning panel: the way to its gizmo. */
export function GizmoButton({ tunable: { path, gizmo, value } }: { tunable: TunableMessage }): ReactNode {
  const session = useSession();
  const isHeld = useHeld(session)?.path === path;
  if (!gizmo || isPath(value)) return null;
  return (
    <IconButton
      icon={Move3d}
      label={`Drag ${path} in the view`}
      pressed={isHeld}
      onClick={() => (isHeld ? hold(session, undefined) : editInView(session, path))}
    />
  );
}
