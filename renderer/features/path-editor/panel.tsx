import { useStore } from 'zustand';
import { editorOf } from './store';
import './path-editor.css';
import {
  BetweenHorizontalStart,
  CirclePlay,
  DiamondPlus,
  Eye,
  FileInput,
  Film,
  Focus,
  LocateFixed,
  Trash2,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { counted } from '../../../core/analysis/words/units';
import { usableFov } from '../../../core/editing/keys';
import { breakdownOf } from '../../../protocol/camera-path';
import { ActionButton } from '../../kit/actions/action-button';
import { canEdit, outcomeOf } from '../../kit/edits/edits';
import { useHeld } from '../../kit/edits/held';
import { DebugCamera } from '../../kit/scene/debug-camera';
import { viewOf } from '../../kit/scene/debug-view';
import { useLiveSession } from '../../kit/session/hooks';
import type { Session } from '../../kit/session/session';
import { Button, Empty } from '../../kit/ui/controls';
import { fixed } from '../../kit/ui/format';
import { complain } from '../../kit/ui/toasts';
import { openPathEditor, pathActions } from './actions';
import { Figure, KeyFields, PathFields } from './fields';
import { PathPlots } from './plots';
import { Preview } from './preview';
import { type Draft, draftOf, pathNames, previewAt } from './store';
import { chooseKey, clipsOf, stillLevel, surveyOf } from './survey';
import { takeTrack } from './take-keys';

/** Often enough for the plots to keep up with a drag. */
const UPDATE_MS = 50;

function setDebugFov(session: Session, degrees: number): void {
  const view = viewOf(session);
  view.debugCamera.fovYDegrees = degrees;
  view.changed();
  session.changed();
}

/** A click goes to the next place where the path clips. */
function Clipping({ draft }: { draft: Draft }): ReactNode {
  const { samples } = surveyOf(draft);
  const clips = clipsOf(draft);
  if (clips.length === 0)
    return <span className="dim clip">{stillLevel(draft.session).isEmpty ? 'No level to clip' : 'No clipping'}</span>;
  const times = clips.map(({ first, last }) => samples[Math.ceil((first + last) / 2)].time);
  return (
    <Button
      className="error"
      title={clips.map(({ mesh }, i) => `${mesh} at ${fixed(times[i])} s`).join('\n')}
      onClick={() =>
        previewAt(draft.session, times.find((time) => time > editorOf(draft.session).getState().seconds) ?? times[0])
      }
    >
      <TriangleAlert size={13} aria-hidden />
      Clips in {counted(clips.length, 'place')}
    </Button>
  );
}

function Toolbar({ draft }: { draft: Draft }): ReactNode {
  const { session, name } = draft;
  useStore(editorOf(session), ({ playing }) => playing);
  const actions = pathActions(session);
  const names = pathNames(session);
  return (
    <div className="toolbar">
      <select
        aria-label="Camera path"
        value={name}
        onChange={({ target }) => openPathEditor(session, names[target.selectedIndex])}
      >
        {names.map((each) => (
          <option key={each} value={each}>
            {each}
          </option>
        ))}
      </select>
      <ActionButton from={actions} id="path-frame" icon={Focus} />
      <span className="divider" />
      <ActionButton from={actions} id="path-add" icon={DiamondPlus} label="Drop a key" showLabel />
      <span className="dim">at</span>
      <Figure
        name="FOV of the debug camera"
        value={viewOf(session).debugCamera.fovYDegrees}
        step={1}
        onCommit={(value) => setDebugFov(session, usableFov(value))}
      />
      <span className="dim">° FOV</span>
      <span className="divider" />
      <ActionButton from={actions} id="path-fly" icon={Eye} />
      <ActionButton from={actions} id="path-set" icon={LocateFixed} />
      <ActionButton from={actions} id="path-insert" icon={BetweenHorizontalStart} />
      <ActionButton from={actions} id="path-delete" icon={Trash2} />
      <span className="divider" />
      <ActionButton from={actions} id="path-range" icon={Film} />
      <ActionButton from={actions} id="path-file" icon={FileInput} />
      <span className="grow" />
      <Clipping draft={draft} />
      <ActionButton from={actions} id="path-preview" icon={CirclePlay} label="Preview" showLabel />
    </div>
  );
}

function Offer({ draft }: { draft: Draft }): ReactNode {
  const editor = editorOf(draft.session);
  const offer = useStore(editor, (state) => state.offer);
  if (!offer) return null;
  const close = (): void => editor.setState({ offer: undefined });
  return (
    <div className="note path-offer">
      Take the keys of
      {offer.tracks.map((track) => (
        <Button
          key={track.name}
          onClick={() => {
            close();
            takeTrack(draft, track, offer.space).catch(complain);
          }}
        >
          {track.name}
        </Button>
      ))}
      <span className="grow" />
      <Button onClick={close}>Cancel</Button>
    </div>
  );
}

function KeyList({ draft }: { draft: Draft }): ReactNode {
  const { data, index } = draft;
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (index !== undefined) list.current?.children[index]?.scrollIntoView({ block: 'nearest' });
  }, [index]);
  return (
    <div ref={list} className="path-key-list">
      {[...data.keys.keys()].map((i) => (
        <Button
          key={i}
          aria-label={`Key ${i + 1}`}
          aria-pressed={i === index}
          className={breakdownOf(data, i) && 'breakdown'}
          title={breakdownOf(data, i) && 'A breakdown'}
          onClick={() => chooseKey(draft, i)}
        >
          {i + 1}
        </Button>
      ))}
    </div>
  );
}

function Editor({ draft }: { draft: Draft }): ReactNode {
  const { session, name, index } = draft;
  const outcome = outcomeOf(session, name);
  const disabled = !canEdit(session);
  return (
    <>
      <Toolbar draft={draft} />
      <Offer draft={draft} />
      {outcome && (
        <div className="note error" role="status">
          {outcome.text}
        </div>
      )}
      <div className="path-columns">
        <fieldset disabled={disabled} aria-label="The whole path">
          <PathFields draft={draft} />
        </fieldset>
        <div className="path-keys">
          <KeyList draft={draft} />
          <fieldset disabled={disabled} aria-label="The chosen key">
            {index === undefined ? (
              <p className="hint">
                {disabled
                  ? 'No game is connected, so the path cannot be changed.'
                  : 'Choose a key here or in the view, or fly there and press K to drop one.'}
              </p>
            ) : (
              <KeyFields key={index} draft={draft} index={index} />
            )}
          </fieldset>
        </div>
        <PathPlots draft={draft} />
        <Preview draft={draft} />
      </div>
    </>
  );
}

export function PathEditorPanel(): ReactNode {
  const session = useLiveSession(UPDATE_MS);
  useHeld(session);
  useEffect(
    () => () => {
      editorOf(session).setState({ playing: false });
      // Only this panel can change the debug camera's FOV, so it puts it back.
      setDebugFov(session, new DebugCamera().fovYDegrees);
    },
    [session],
  );
  const draft = draftOf(session);
  return (
    <div className="fill path-editor">
      {draft && <Editor draft={draft} />}
      {!draft && (
        <Empty call="scope.tune('paths', settings, { intro: { cameraPath: createCameraPath } })">
          This run has no camera path to edit.
        </Empty>
      )}
    </div>
  );
}
