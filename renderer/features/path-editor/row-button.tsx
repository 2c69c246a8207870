import { Spline } from 'lucide-react';
import type { ReactNode } from 'react';
import { isPath } from '../../../core/editing/keys';
import type { TunableMessage } from '../../../protocol/messages';
import { useSession } from '../../kit/session/hooks';
import { IconButton } from '../../kit/ui/controls';
import { openPathEditor } from './actions';

/** In a tunable's row of the Tuning panel: the way to the path editor. */
export function PathButton({ tunable: { path, value } }: { tunable: TunableMessage }): ReactNode {
  const session = useSession();
  return (
    isPath(value) && <IconButton icon={Spline} label={`Edit ${path}`} onClick={() => openPathEditor(session, path)} />
  );
}
