import type { CameraSample, Frame } from '../../protocol/frame';
import type { MeshMessage } from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';
import { entry } from '../maps';
import { DEGREES_PER_RADIAN } from '../math/quaternion';
import { Meshes } from '../model/meshes';
import type { Source } from '../source';
import { SpaceConverter } from '../space';
import { Keys, Motion } from './gltf-keys';

/** Below this, 32-bit seconds keep an eighth of a millisecond. A run that starts later is moved to 0. */
const LATEST_START_SECONDS = 1024;

export class CameraMotion extends Motion {
  readonly yfov = new Keys(1);

  /** `lens` is the camera's first sample, since only the field of view is animated. */
  constructor(readonly lens: CameraSample) {
    super();
  }
}

/** What a glTF keeps of a run. It is all in memory, since the file starts with the lengths of its parts. */
export class GltfRun {
  name = 'run';
  space = new SpaceConverter(DEFAULT_SPACE);
  /** The game time at the animation's 0. */
  startTime?: number;
  readonly cameras = new Map<string, CameraMotion>();
  readonly targets = new Map<string, Motion>();
  readonly transforms = new Map<string, Motion>();
  readonly meshes = new Meshes((part: MeshMessage) => part);
  private lastSeconds?: number;

  static async gather(source: Source): Promise<GltfRun> {
    const run = new GltfRun();
    for await (const group of source.messages) {
      for (const message of group) {
        if (message.type === 'hello') [run.name, run.space] = [message.name, new SpaceConverter(message.space)];
        // A mesh that is removed later was still part of the run.
        else if (message.type === 'mesh' && message.positions.length > 0) run.meshes.add(message);
        else if (message.type === 'frame') run.add(message);
      }
    }
    return run;
  }

  private add(frame: Frame): void {
    const { space } = this;
    this.startTime ??= frame.time >= 0 && frame.time < LATEST_START_SECONDS ? 0 : frame.time;
    const seconds = frame.time - this.startTime;
    for (const camera of frame.cameras ?? []) {
      const motion = entry(this.cameras, camera.name, () => new CameraMotion(camera));
      motion.add(seconds, space.point(camera.position), camera.rotation && space.cameraRotation(camera.rotation));
      const { fov } = camera;
      if (fov !== undefined)
        motion.yfov.add(seconds, [fov > 1e-6 && fov < 179.999 ? fov / DEGREES_PER_RADIAN : Number.NaN]);
    }
    for (const { name, position } of frame.targets ?? []) {
      entry(this.targets, name, () => new Motion()).add(seconds, space.point(position));
    }
    for (const { name, position, rotation, scale } of frame.transforms ?? []) {
      const motion = entry(this.transforms, name, () => new Motion());
      // A mesh holds its place until it is next moved, where a player would slide it all the way between the keys.
      if (this.lastSeconds !== undefined) motion.holdUntil(this.lastSeconds);
      motion.add(
        seconds,
        space.point(position),
        space.rotation(rotation ?? [0, 0, 0, 1]),
        space.extents(scale ?? [1, 1, 1]),
      );
    }
    this.lastSeconds = seconds;
  }
}
