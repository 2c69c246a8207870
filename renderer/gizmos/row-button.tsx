import { Move3d, Spline } from 'lucide-react';
import type { ReactNode } from 'react';
import { isPath } from '../../core/editing/keys';
import type { TunableMessage } from '../../protocol/messages';
import { openPathEditor } from '../path-editor/actions';
import { useSession } from '../session/hooks';
import { IconButton } from '../ui/controls';
import { editInView } from './actions';
import { hold, useHeld } from './store';

/** In a tunable's row of the Tuning panel: the way to its gizmo, or to the path editor. */
export function GizmoButton({ tunable: { path, gizmo, value } }: { tunable: TunableMessage }): ReactNode {
  const session = useSession();
  const isHeld = useHeld(({ held }) => held?.path === path);
  if (isPath(value))
    return <IconButton icon={Spline} label={`Edit ${path}`} onClick={() => openPathEditor(session, path)} />;
  if (!gizmo) return null;
  return (
    <IconButton
      icon={Move3d}
      label={`Drag ${path} in the view`}
      pressed={isHeld}
      onClick={() => (isHeld ? hold(session, undefined) : editInView(session, path))}
    />
  );
}
