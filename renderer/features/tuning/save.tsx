import { type ReactNode, useState } from 'react';
import { valueAt } from '../../../core/tuning/values';
import type { SaveChoice } from '../../../core/viewer-protocol';
import { editsSettled } from '../../kit/edits/edits';
import { showValue } from '../../kit/edits/fields';
import { request, useHub } from '../../kit/hub/connection';
import type { Session } from '../../kit/session/session';
import { Button } from '../../kit/ui/controls';
import { closeDialog, openDialog } from '../../kit/ui/dialog';
import { complain, tell } from '../../kit/ui/toasts';

const LISTED_PATHS = 8;

export async function saveTuning(session: Session, choice?: SaveChoice): Promise<void> {
  await editsSettled(session);
  const { conflicts } = await request('saveTuning', { run: session.info.id, ...choice });
  if (conflicts) openDialog('The tuning file has changed on disk', <Conflict session={session} paths={conflicts} />);
  else tell(`Saved the tuning to ${session.info.tuning?.file.path}`);
}

function Conflict({ session, paths }: { session: Session; paths: string[] }): ReactNode {
  const tuning = useHub(({ state }) => state?.runs.find(({ id }) => id === session.info.id)?.tuning);
  const { clashing = [], filed = {}, toSave = {} } = tuning ?? {};
  const [theirs, setTheirs] = useState<string[]>([]);
  const choose = (choice: SaveChoice): void => {
    closeDialog();
    saveTuning(session, choice).catch(complain);
  };
  const more = paths.length - LISTED_PATHS;
  const side = (path: string, isTheirs: boolean): ReactNode => {
    const value = valueAt(isTheirs ? filed : toSave, path);
    const others = theirs.filter((other) => other !== path);
    return (
      <label>
        <input
          type="radio"
          name={path}
          checked={theirs.includes(path) === isTheirs}
          onChange={() => setTheirs(isTheirs ? [...others, path] : others)}
        />
        {isTheirs ? 'Theirs' : 'Mine'}: {value === undefined ? "the code's" : showValue(value)}
      </label>
    );
  };
  return (
    <>
      <p>
        Since you began to edit, {tuning?.file.path} has changed in {paths.slice(0, LISTED_PATHS).join(', ')}
        {more > 0 && ` and ${more} more`}. Nothing has been written.
      </p>
      <p>
        Merging keeps those changes beside yours, and overwriting undoes them.
        {clashing.length > 0 && ' You have both changed these, so choose which to keep.'}
      </p>
      {clashing.map((path) => (
        <div key={path} className="field clash" role="radiogroup" aria-label={path}>
          <span className="clip" title={path}>
            {path}
          </span>
          {side(path, false)}
          {side(path, true)}
        </div>
      ))}
      <footer>
        <Button onClick={closeDialog}>Cancel</Button>
        <Button onClick={() => choose({ onConflict: 'overwrite' })}>Overwrite</Button>
        <Button className="primary" onClick={() => choose({ onConflict: 'merge', theirs })}>
          Merge
        </Button>
      </footer>
    </>
  );
}
