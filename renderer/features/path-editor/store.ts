import { createStore, useStore } from 'zustand';
import { isPath } from '../../../core/editing/keys';
import type { SpaceConverter } from '../../../core/space';
import type { CameraTrack } from '../../../core/viewer-protocol';
import type { CameraPathData } from '../../../protocol/camera-path';
import { edit, outcomeOf, shownValue } from '../../kit/edits/edits';
import { heldOf, hold } from '../../kit/edits/held';
import { isOnScreen } from '../../kit/panels';
import { viewOf } from '../../kit/scene/debug-view';
import { perGame } from '../../kit/session/kept';
import type { Session } from '../../kit/session/session';

interface EditorState {
  /** The tunable that was last chosen. */
  name?: string;
  /** The preview's own time, which has nothing to do with the run's cursor. */
  seconds: number;
  playing: boolean;
  /** The cameras of a file that has several, until one is chosen. */
  offer?: { tracks: CameraTrack[]; space: SpaceConverter };
}

export const editorOf = perGame('path editor', () => createStore<EditorState>(() => ({ seconds: 0, playing: false })));

export function useEditor(session: Session): EditorState {
  return useStore(editorOf(session));
}

/** A path that is being edited. `name` is the path of its tunable. */
export interface Draft {
  session: Session;
  name: string;
  data: CameraPathData;
  /** The key that has the handles. */
  index: number | undefined;
}

export function pathNames({ timeline }: Session): string[] {
  return timeline.model.tunables
    .values()
    .filter(({ value }) => isPath(value))
    .map(({ path }) => path);
}

function chosenName(session: Session): string | undefined {
  const names = pathNames(session);
  return names.find((name) => name === editorOf(session).getState().name) ?? names[0];
}

export function isInEditor(session: Session, name: string): boolean {
  return isOnScreen('path') && chosenName(session) === name;
}

export function draftOf(session: Session, name = chosenName(session)): Draft | undefined {
  const data = name === undefined ? undefined : shownValue(session, name);
  if (name === undefined || !isPath(data)) return undefined;
  const held = heldOf(session);
  // An undo can take away the key that was held.
  const index =
    held?.path === name && typeof held.part === 'number' ? Math.min(held.part, data.keys.length - 1) : undefined;
  return { session, name, data, index };
}

export function commit({ session, name }: Draft, data: CameraPathData, label: string): Promise<void> {
  return edit(session, { [name]: data }, label);
}

/**
 * Commits a path. If the game refuses one of version 2, it is offered the `older` one, which is of version 1.
 * This gives the one that the game took. A refusal is shown in the panel.
 */
export async function commitOrOlder(
  draft: Draft,
  label: string,
  data: CameraPathData,
  older?: () => CameraPathData,
): Promise<CameraPathData | undefined> {
  await commit(draft, data, label);
  const outcome = outcomeOf(draft.session, draft.name);
  if (!outcome) return data;
  const isTooNew = outcome.kind === 'refused' && data.version > draft.data.version;
  return isTooNew && older ? commitOrOlder(draft, label, older()) : undefined;
}

export function holdPart({ session, name }: Draft, part: number | 'target' | undefined): void {
  editorOf(session).setState({ name });
  hold(session, part === undefined ? undefined : { path: name, part });
}

export function previewAt(session: Session, seconds: number, playing = false): void {
  editorOf(session).setState({ seconds, playing });
  viewOf(session).changed();
}
