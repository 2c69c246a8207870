import { counted } from '../../../core/analysis/words/units';
import { type Fit, fitPath, MAX_KEYS, spread } from '../../../core/editing/fit';
import { toGameKey } from '../../../core/editing/keys';
import { SpaceConverter } from '../../../core/space';
import type { CameraTrack } from '../../../core/viewer-protocol';
import type { CameraPathData } from '../../../protocol/camera-path';
import { InputError } from '../../../protocol/errors';
import { activeCamera, cameraNamed } from '../../../protocol/frame';
import { request } from '../../kit/hub/connection';
import { chooseFile } from '../../kit/hub/files';
import { eyeOf } from '../../kit/scene/poses';
import { tell } from '../../kit/ui/toasts';
import { commitOrOlder, type Draft, draftOf, editorOf, holdPart, previewAt } from './store';
import { framePath } from './survey';
import { differenceText, OLDER_PLAYER } from './words';

/** Puts keys that fly a track in place of those of a path. `space` is the track's own. */
export async function takeTrack(draft: Draft, { name, samples }: CameraTrack, space: SpaceConverter): Promise<void> {
  const { session } = draft;
  const game = session.timeline.model.space;
  const poses = samples.flatMap(({ time, camera }) => {
    const eye = eyeOf(camera, space);
    return eye ? { time, position: eye.position, rotation: eye.rotation, fov: eye.fovYDegrees } : [];
  });
  const { timed, eased } = fitPath(poses);
  // It may have been edited while the track was read.
  const now = draftOf(session, draft.name) ?? draft;
  const inGame = ({ path }: Fit): CameraPathData => ({
    ...now.data,
    ...path,
    keys: path.keys.map((key) => ({ ...key, ...toGameKey(key, game) })),
    duration: path.duration || now.data.duration,
    curve: 'catmull-rom',
    orientation: 'squad',
    aim: 'keys',
  });
  const best = inGame(timed);
  const taken = await commitOrOlder(now, 'taking keys', best, () => inGame(eased));
  if (!taken) return;
  framePath({ ...draft, data: taken });
  holdPart(draft, undefined);
  previewAt(session, 0);
  const off = differenceText((taken === best ? timed : eased).off, game);
  const sentences = [
    `Took ${counted(taken.keys.length, 'key')} from ${name}.`,
    off ? `The path is never off by more than ${off}.` : 'The path flies the same shot.',
  ];
  if (samples.some(({ camera }) => camera.orthoHeight))
    sentences.push('It is orthographic, but a path is seen in perspective.');
  if (taken !== best) sentences.push(OLDER_PLAYER);
  else if (taken.keys.length === MAX_KEYS) sentences.push('No more are taken, so a shorter shot would fit better.');
  tell(sentences.join(' '));
}

export async function takeFromFile(draft: Draft): Promise<void> {
  const file = await chooseFile('level');
  const read = file === undefined ? undefined : await request('cameraTracks', { file });
  if (!read) return;
  const offer = { tracks: read.tracks, space: new SpaceConverter(read.space) };
  if (offer.tracks.length === 1) await takeTrack(draft, offer.tracks[0], offer.space);
  else editorOf(draft.session).setState({ offer });
}

/** From the selected camera, or else from whichever was active. */
export async function takeFromRange(draft: Draft): Promise<void> {
  const { timeline, playhead, selected } = draft.session;
  if (!playhead.selection)
    throw new InputError('mark a range on the timeline first: Shift-drag across it, or press I and O');
  const [first, last] = [playhead.selection.start, playhead.selection.end].map((time) => timeline.nearestIndex(time));
  const name = selected?.kind === 'camera' ? selected.name : undefined;
  const samples: CameraTrack['samples'] = [];
  for (const i of spread(last - first + 1)) {
    const frame = await draft.session.whenThere(() => timeline.frame(first + i));
    const camera = name === undefined ? activeCamera(frame) : cameraNamed(frame, name);
    if (camera) samples.push({ time: frame.time, camera });
  }
  await takeTrack(draft, { name: name ?? 'the range', samples }, timeline.model.space);
}
