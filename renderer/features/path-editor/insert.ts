import { bakeBreakdowns, insertOnPath } from '../../../core/editing/breakdowns';
import { changeOfMotion } from '../../../core/editing/change';
import type { CameraPathData } from '../../../protocol/camera-path';
import { outcomeOf } from '../../kit/edits/edits';
import { tell } from '../../kit/ui/toasts';
import { commit, type Draft, editorOf, holdPart } from './store';
import { chooseKey } from './survey';
import { differenceText } from './words';

/** Whether the game took it. A refusal is shown in the panel. */
async function isTaken(draft: Draft, data: CameraPathData, label: string): Promise<boolean> {
  await commit(draft, data, label);
  return outcomeOf(draft.session, draft.name) === undefined;
}

function changeText({ session, data }: Draft, after: CameraPathData): string {
  const { space } = session.timeline.model;
  const text = differenceText(changeOfMotion(data, after, space), space);
  return text ? `The shot changes by up to ${text}.` : 'The shot is the same.';
}

export async function insertAtPreview(draft: Draft): Promise<void> {
  const { session, name, data } = draft;
  const { space } = session.timeline.model;
  const { path, index } = insertOnPath(data, editorOf(session).getState().seconds, space);
  const sent = isTaken(draft, path, 'the new key');
  chooseKey({ ...draft, data: path }, index);
  if (await sent) return tell(`Inserted key ${index + 1}. ${changeText(draft, path)}`);
  if (path.version === data.version || outcomeOf(session, name)?.kind !== 'refused') return;

  // The game plays only version 1.
  const baked = bakeBreakdowns(path, space);
  if (!(await isTaken(draft, baked, 'the new key'))) return;
  const place = baked.keys.findLastIndex(({ position }) => position === path.keys[index].position);
  chooseKey({ ...draft, data: baked }, place);
  tell(
    `Inserted key ${place + 1} as an ordinary key, since the game refused a breakdown. ${changeText(draft, baked)} With a newer camscope/curves in the game, nothing would change.`,
  );
}

export async function bake(draft: Draft): Promise<void> {
  const baked = bakeBreakdowns(draft.data, draft.session.timeline.model.space);
  if (baked.keys.length !== draft.data.keys.length) holdPart(draft, undefined);
  if (await isTaken(draft, baked, 'making the keys ordinary'))
    tell(`Every key is now an ordinary one. ${changeText(draft, baked)}`);
}
