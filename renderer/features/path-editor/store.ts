import { create } from 'zustand';
import { isPath } from '../../../core/editing/keys';
import type { CameraPathData } from '../../../protocol/camera-path';
import { edit, shownValue } from '../../kit/edits/edits';
import { hold, useHeld } from '../../kit/edits/held';
import { viewOf } from '../../kit/scene/debug-view';
import type { Session } from '../../kit/session/session';

interface EditorState {
  /** The panel is on screen. */
  visible: boolean;
  /** The tunable that was last chosen. */
  name?: string;
  /** The preview's own time, which has nothing to do with the run's cursor. */
  seconds: number;
  playing: boolean;
}

export const useEditor = create<EditorState>(() => ({ visible: false, seconds: 0, playing: false }));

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
  return names.find((name) => name === useEditor.getState().name) ?? names[0];
}

export function isInEditor(session: Session, name: string): boolean {
  return useEditor.getState().visible && chosenName(session) === name;
}

export function draftOf(session: Session, name = chosenName(session)): Draft | undefined {
  const data = name === undefined ? undefined : shownValue(session, name);
  if (name === undefined || !isPath(data)) return undefined;
  const { held } = useHeld.getState();
  // An undo can take away the key that was held.
  const index =
    held?.path === name && typeof held.part === 'number' ? Math.min(held.part, data.keys.length - 1) : undefined;
  return { session, name, data, index };
}

export function commit({ session, name }: Draft, data: CameraPathData, label: string): void {
  void edit(session, { [name]: data }, label);
}

export function holdPart({ session, name }: Draft, part: number | 'target' | undefined): void {
  useEditor.setState({ name });
  hold(session, part === undefined ? undefined : { path: name, part });
}

export function previewAt(session: Session, seconds: number, playing = false): void {
  useEditor.setState({ seconds, playing });
  viewOf(session).changed();
}
