import { RotateCcw } from 'lucide-react';
import { memo, type ReactNode, useRef } from 'react';
import type { TunableMessage, TunedValue } from '../../../protocol/messages';
import { Editor } from '../../kit/edits/editor';
import { beginDrag, type Drag, edit, type Outcome, shownValue } from '../../kit/edits/edits';
import { showValue } from '../../kit/edits/fields';
import { fromFeatures } from '../../kit/features';
import { useSession } from '../../kit/session/hooks';
import { IconButton } from '../../kit/ui/controls';
import { useRerender } from '../../kit/ui/use-rerender';
import { isChanged, revert } from './presets';

interface Props {
  tunable: TunableMessage;
  label: string;
  /** The row reads it afresh. It is here so that a change renders the row. */
  value: TunedValue | undefined;
  outcome: Outcome | undefined;
  editable: boolean;
  unsaved: boolean;
  /** The game made the last change itself. */
  byGame: boolean;
}

export const TunableRow = memo(({ tunable, label, outcome, editable, unsaved, byGame }: Props): ReactNode => {
  const session = useSession();
  const drag = useRef<Drag>(undefined);
  // The user's own change shows at once, and not at the panel's next update.
  const render = useRerender();
  const { path, initial } = tunable;
  const changed = isChanged(session, path);
  return (
    <div className="tunable" data-changed={changed} data-unsaved={unsaved}>
      <div className="row">
        <span className="name clip" title={`${path}${unsaved ? ' (unsaved)' : ''}`}>
          {label}
        </span>
        <span className="editor">
          <Editor
            tunable={tunable}
            name={path}
            value={shownValue(session, path)}
            disabled={!editable}
            onCommit={(value) => {
              void edit(session, { [path]: value }).then(render);
              render();
            }}
            onSlide={(value) => {
              drag.current ??= beginDrag(session);
              drag.current.set(path, value);
              render();
            }}
            onRelease={() => {
              void drag.current?.end().then(render);
              drag.current = undefined;
            }}
          />
          {[...fromFeatures('TunableButton').entries()].map(([place, Extra]) => (
            <Extra key={place} tunable={tunable} />
          ))}
        </span>
        {changed && editable && (
          <IconButton
            icon={RotateCcw}
            label={`Revert ${path}`}
            title={`Revert to ${showValue(initial)}`}
            onClick={() => revert(session, [path])}
          />
        )}
      </div>
      {outcome && (
        <p className={outcome.kind === 'clamped' ? 'dim' : 'error'} role="status">
          {outcome.text}
        </p>
      )}
      {!outcome && byGame && <p className="dim">Changed by the game</p>}
    </div>
  );
});
