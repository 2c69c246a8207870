import { RotateCcw } from 'lucide-react';
import { memo, type ReactNode, useRef } from 'react';
import { sameValue } from '../../../core/same-value';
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
  /** The tuning file's value, and whether someone else has changed that under the unsaved edit. */
  filed: TunedValue | undefined;
  clashes: boolean;
  /** What saving would write for it, if anything. */
  toSave: TunedValue | undefined;
  /** The game made the last change itself. */
  byGame: boolean;
}

export const TunableRow = memo((props: Props): ReactNode => {
  const { tunable, label, outcome, editable, unsaved, filed, byGame } = props;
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
      {(unsaved || filed !== undefined) && <Sources {...props} />}
      {outcome && (
        <p className={outcome.kind === 'clamped' ? 'dim' : 'error'} role="status">
          {outcome.text}
        </p>
      )}
      {!outcome && byGame && <p className="dim">Changed by the game</p>}
    </div>
  );
});

/** The code's value, the file's and the edit, side by side. A click on either of the first two goes back to it. */
function Sources({ tunable: { path, initial }, editable, unsaved, filed, clashes, toSave }: Props): ReactNode {
  const session = useSession();
  const shown = shownValue(session, path);
  const source = (name: string, value: TunedValue | undefined, className = ''): ReactNode =>
    value !== undefined && (
      <button
        type="button"
        className={className}
        title={`Go back to the value in the ${name.toLowerCase()}`}
        disabled={!editable || sameValue(value, shown)}
        onClick={() => edit(session, { [path]: value })}
      >
        {name} {showValue(value)}
      </button>
    );
  if (!unsaved && sameValue(filed, initial) && sameValue(filed, shown)) return null;
  return (
    <p className="sources">
      {source('Code', initial)}
      {source(clashes ? 'Changed file' : 'File', filed, clashes ? 'warning' : '')}
      {clashes && filed === undefined && <span className="warning">Taken out of the file</span>}
      {unsaved && <span className="unsaved">Edit {showValue(toSave ?? initial)}</span>}
    </p>
  );
}
