import { MAX_POSES } from '../../core/editing/fit';
import type { Source } from '../../core/source';
import type { CameraTracks } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import { DEFAULT_SPACE } from '../../protocol/space';

/** More than anyone would choose among. */
const MAX_CAMERAS = 32;

/** Each camera of a run, thinned as it is read, so that a long file takes no more memory than a short one. */
export async function readCameraTracks({ messages }: Source, signal: AbortSignal): Promise<CameraTracks> {
  let space = DEFAULT_SPACE;
  let frames: Frame[] = [];
  let last: Frame | undefined;
  let [seen, stride] = [0, 1];
  for await (const group of messages) {
    signal.throwIfAborted();
    for (const message of group) {
      if (message.type === 'hello') space = message.space;
      if (message.type !== 'frame') continue;
      last = message;
      if (seen++ % stride === 0) frames.push(message);
      if (frames.length < 2 * MAX_POSES) continue;
      frames = frames.filter((_, i) => i % 2 === 0);
      stride *= 2;
    }
  }
  if (last && frames.at(-1) !== last) frames.push(last);
  const names = new Set(frames.flatMap(({ cameras = [] }) => cameras.map(({ name }) => name)));
  if (names.size === 0) throw new InputError('it has no camera');
  const tracks = [...names].slice(0, MAX_CAMERAS).map((name) => ({
    name,
    samples: frames.flatMap(({ time, cameras = [] }) =>
      cameras.filter((camera) => camera.name === name).map((camera) => ({ time, camera })),
    ),
  }));
  return { space, tracks };
}
