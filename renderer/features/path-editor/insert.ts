import { bakeBreakdowns, insertOnPath } from '../../../core/editing/breakdowns';
import { changeOfMotion } from '../../../core/editing/change';
import type { CameraPathData } from '../../../protocol/camera-path';
import { tell } from '../../kit/ui/toasts';
import { commitOrOlder, type Draft, editorOf, holdPart } from './store';
import { chooseKey } from './survey';
import { differenceText, OLDER_PLAYER } from './words';

function changeText({ session, data }: Draft, after: CameraPathData): string {
  const { space } = session.timeline.model;
  const text = differenceText(changeOfMotion(data, after, space), space);
  return text && `The shot changes by up to ${text}.`;
}

export async function insertAtPreview(draft: Draft): Promise<void> {
  const { session, data } = draft;
  const { space } = session.timeline.model;
  const { path, index } = insertOnPath(data, editorOf(session).getState().seconds, space);
  const sent = commitOrOlder(draft, 'the new key', path, () => bakeBreakdowns(path, space));
  chooseKey({ ...draft, data: path }, index);
  const taken = await sent;
  if (!taken) return;
  const change = changeText(draft, taken);
  if (taken !== path) {
    const place = taken.keys.findLastIndex(({ position }) => position === path.keys[index].position);
    chooseKey({ ...draft, data: taken }, place);
  }
  if (change) tell(taken === path ? change : `${change} ${OLDER_PLAYER}`);
}

export async function bake(draft: Draft): Promise<void> {
  const baked = bakeBreakdowns(draft.data, draft.session.timeline.model.space);
  if (baked.keys.length !== draft.data.keys.length) holdPart(draft, undefined);
  if (await commitOrOlder(draft, 'making the keys ordinary', baked))
    tell(`Every key is now an ordinary one. ${changeText(draft, baked) || 'The shot is the same.'}`);
}
