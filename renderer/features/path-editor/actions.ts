import { anglesOf } from '../../../core/angles';
import { hasBreakdowns } from '../../../core/editing/breakdowns';
import { changeKey, deleteKey, insertKey, toGameKey } from '../../../core/editing/keys';
import { DEGREES_PER_RADIAN } from '../../../core/math/quaternion';
import { add, subtract } from '../../../core/math/vector';
import type { CameraKey } from '../../../protocol/camera-path';
import { InputError } from '../../../protocol/errors';
import { type Action, type ActionList, submenu } from '../../kit/actions/action';
import { canEdit } from '../../kit/edits/edits';
import { isOnScreen, showPanel } from '../../kit/panels';
import { viewOf } from '../../kit/scene/debug-view';
import type { Session } from '../../kit/session/session';
import { bake, insertAtPreview } from './insert';
import { commit, type Draft, draftOf, editorOf, holdPart, previewAt } from './store';
import { chooseKey, framePath, surveyOf } from './survey';
import { takeFromFile, takeFromRange } from './take-keys';

export function openPathEditor(session: Session, name?: string): void {
  const draft = draftOf(session, name);
  showPanel('view');
  showPanel('path');
  if (!draft) return;
  editorOf(session).setState({ name: draft.name });
  holdPart(draft, undefined);
  previewAt(session, 0);
  framePath(draft);
}

function debugCameraKey({ session }: Draft): CameraKey {
  const { position, rotation, fovYDegrees, orthoHeight } = viewOf(session).debugCamera.eye;
  if (orthoHeight) throw new InputError('a key needs a perspective view: press 6 first');
  return toGameKey({ position, rotation, fov: fovYDegrees }, session.timeline.model.space);
}

function addKey(draft: Draft, index: number, key: CameraKey): void {
  const data = insertKey(draft.data, index, key);
  commit(draft, data, 'the new key');
  chooseKey({ ...draft, data }, index);
}

function removeKey(draft: Draft, index: number): void {
  const data = deleteKey(draft.data, index);
  commit(draft, data, `deleting key ${index + 1}`);
  chooseKey({ ...draft, data }, Math.max(0, index - 1));
}

/** The debug camera has no roll, so it stands level where the key is. */
function flyToKey(draft: Draft, index: number): void {
  const { position, rotation, fov } = surveyOf(draft).keyPose(index);
  const { yaw, pitch } = anglesOf(rotation);
  const view = viewOf(draft.session);
  view.setMode('fly');
  view.steer((debugCamera) => {
    Object.assign(debugCamera, { yaw: yaw / DEGREES_PER_RADIAN, pitch: pitch / DEGREES_PER_RADIAN, fovYDegrees: fov });
    debugCamera.pivot = add(debugCamera.pivot, subtract(position, debugCamera.position));
  });
}

function togglePreview({ session, data }: Draft): void {
  const { seconds, playing } = editorOf(session).getState();
  previewAt(session, !playing && seconds >= data.duration ? 0 : seconds, !playing);
}

type PathAction = Omit<Action, 'run'> & { run(draft: Draft, index: number): unknown };

export const pathActions: ActionList = (session) => {
  const draft = session && draftOf(session);
  const visible = isOnScreen('path');
  const playing = session !== undefined && editorOf(session).getState().playing;
  const hasKey = draft?.index !== undefined;
  // Keys on the keyboard must not change a path that is nowhere on screen.
  const editable = session !== undefined && canEdit(session) && visible;
  const actions: PathAction[] = [
    { id: 'path-open', label: 'Edit a camera path', separated: true, run: (open) => openPathEditor(open.session) },
    ...submenu<PathAction>('In the path editor', [
      {
        id: 'path-add',
        label: 'Drop a key at the debug camera',
        shortcut: 'K',
        enabled: editable,
        run: (open, index) => addKey(open, index + 1, debugCameraKey(open)),
      },
      {
        id: 'path-set',
        label: 'Move the key to the debug camera',
        shortcut: 'Shift+K',
        enabled: editable && hasKey,
        run: (open, index) =>
          commit(open, changeKey(open.data, index, debugCameraKey(open)), `moving key ${index + 1}`),
      },
      { id: 'path-fly', label: 'Fly to the key', shortcut: 'J', enabled: visible && hasKey, run: flyToKey },
      {
        id: 'path-insert',
        label: 'Insert a key on the path',
        shortcut: 'Insert',
        enabled: editable,
        run: insertAtPreview,
      },
      {
        id: 'path-bake',
        label: 'Make all keys ordinary',
        enabled: editable && draft !== undefined && hasBreakdowns(draft.data),
        run: bake,
      },
      {
        id: 'path-delete',
        label: 'Delete the key',
        shortcut: 'Delete',
        enabled: editable && hasKey && draft.data.keys.length > 1,
        run: removeKey,
      },
      { id: 'path-range', label: 'Take keys from the marked range', enabled: editable, run: takeFromRange },
      { id: 'path-file', label: 'Take keys from a glTF camera…', enabled: editable, run: takeFromFile },
      { id: 'path-frame', label: 'Frame the path', enabled: visible, run: framePath },
      { id: 'path-preview', label: 'Preview the path', enabled: visible, checked: playing, run: togglePreview },
    ]),
  ];
  return actions.map((action) => ({
    ...action,
    enabled: draft !== undefined && action.enabled !== false,
    run() {
      // A button's action may be older than the last edit. With no key held, the last one stands in.
      const now = session && draftOf(session);
      return now && action.run(now, now.index ?? now.data.keys.length - 1);
    },
  }));
};
