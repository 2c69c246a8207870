import { fitPath, spread } from '../../../core/editing/fit';
import { toGameKey } from '../../../core/editing/keys';
import { SpaceConverter } from '../../../core/space';
import type { CameraTrack } from '../../../core/viewer-protocol';
import type { CameraPathData } from '../../../protocol/camera-path';
import { InputError } from '../../../protocol/errors';
import { activeCamera } from '../../../protocol/frame';
import { request } from '../../kit/hub/connection';
import { chooseFile } from '../../kit/hub/files';
import { eyeOf } from '../../kit/scene/poses';
import { lengthText } from '../../kit/scene/units';
import { plural } from '../../kit/ui/format';
import { tell } from '../../kit/ui/toasts';
import { commit, type Draft, draftOf, editorOf, holdPart, previewAt } from './store';
import { framePath } from './survey';

/** Puts keys that fly a track in place of those of a path. `space` is the track's own. */
export function takeTrack(draft: Draft, { name, samples }: CameraTrack, space: SpaceConverter): void {
  const { session } = draft;
  const game = session.timeline.model.space;
  const poses = samples.flatMap(({ time, camera }) => {
    const eye = eyeOf(camera, space);
    return eye ? { time, position: eye.position, rotation: eye.rotation, fov: eye.fovYDegrees } : [];
  });
  const { path, strayMeters } = fitPath(poses);
  const keys = path.keys.map((key) => toGameKey(key, game));
  // It may have been edited while the track was read.
  const { data } = draftOf(session, draft.name) ?? draft;
  const duration = path.duration || data.duration;
  const taken: CameraPathData = {
    ...data,
    ...path,
    keys,
    duration,
    curve: 'catmull-rom',
    orientation: 'squad',
    aim: 'keys',
  };
  commit(draft, taken, 'taking keys');
  framePath({ ...draft, data: taken });
  holdPart(draft, undefined);
  previewAt(session, 0);
  tell(
    `Took ${plural(keys.length, 'key')} from ${name}. The path keeps within ${lengthText(strayMeters, game)} of its line.`,
  );
}

export async function takeFromFile(draft: Draft): Promise<void> {
  const file = await chooseFile('level');
  const read = file === undefined ? undefined : await request('cameraTracks', { file });
  if (!read) return;
  const offer = { tracks: read.tracks, space: new SpaceConverter(read.space) };
  if (offer.tracks.length === 1) takeTrack(draft, offer.tracks[0], offer.space);
  else editorOf(draft.session).setState({ offer });
}

/** From the selected camera, or else from whichever was active. */
export async function takeFromRange(draft: Draft): Promise<void> {
  const { timeline, playhead, selected } = draft.session;
  if (!playhead.selection) throw new InputError('mark a range on the timeline first, with I and O');
  const [first, last] = [playhead.selection.start, playhead.selection.end].map((time) => timeline.nearestIndex(time));
  const name = selected?.kind === 'camera' ? selected.name : undefined;
  const samples: CameraTrack['samples'] = [];
  for (const i of spread(last - first + 1)) {
    const frame = await draft.session.whenThere(() => timeline.frame(first + i));
    const camera = name === undefined ? activeCamera(frame) : frame.cameras?.find((other) => other.name === name);
    if (camera) samples.push({ time: frame.time, camera });
  }
  takeTrack(draft, { name: name ?? 'the range', samples }, timeline.model.space);
}
