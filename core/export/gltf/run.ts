import {
  activeCamera,
  type CameraSample,
  type Frame,
  followsBreak,
  type TransformSample,
  targetOf,
} from '../../../protocol/frame';
import { toJson } from '../../../protocol/json';
import type { LogMessage, Note } from '../../../protocol/messages';
import { EXTRAS_VERSION, KEYED, keyTime, type RunExtras } from '../../import/gltf/extras';
import { entry } from '../../maps';
import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { distance } from '../../math/vector';
import { RunModel, withoutShape } from '../../model/model';
import type { Source } from '../../source';
import type { SpaceConverter } from '../../space';
import { LeftOut } from '../left-out';
import { LevelHistory } from '../level-history';
import { standardTransform, standardViews } from '../standard';
import { CameraMotion, isLength } from './camera';
import { ChangeWriter } from './changes';
import { Motion } from './keys';

/** Below this, 32-bit seconds keep an eighth of a millisecond. A run that starts later is moved to 0. */
const LATEST_START_SECONDS = 1024;
/** A jump takes this long in a player, which is too short for it to draw. */
const JUMP_SECONDS = 0.001;
/** Where an orthographic camera with no target is taken to look. */
const DEFAULT_SUBJECT_METERS = 10;

interface Subject<Moves extends Motion> {
  motion: Moves;
  /** What the motion does not hold. */
  rest: ChangeWriter;
  /** The last frame that had it. */
  seenAt?: number;
}

/** What a glTF keeps of a run. It is all in memory, since the file starts with the lengths of its parts. */
export class GltfRun {
  /** The game time at the animation's 0. */
  startTime = 0;
  /** Of each frame. */
  readonly keyTimes: number[] = [];
  readonly cameras = new Map<string, Subject<CameraMotion>>();
  readonly targets = new Map<string, Subject<Motion>>();
  /** Only of the meshes that some transform has placed. */
  readonly transforms = new Map<string, Motion>();
  readonly level = new LevelHistory();
  readonly leftOut = new LeftOut(['path', 'bounds', 'transitions']);
  /** How many poses could not be keys, by the name of their camera, target or mesh. */
  readonly invalid = new Map<string, number>();
  /** Of whichever camera is active, through a perspective lens and through an orthographic one. */
  private readonly views: { perspective?: CameraMotion; flat?: CameraMotion } = {};
  private active?: string;
  /** When each mesh that no transform has placed yet began. */
  private readonly unplaced = new Map<string, number>();
  private readonly model = new RunModel(withoutShape);
  private readonly times: number[] = [];
  private readonly frames = new ChangeWriter();
  private readonly places: Note[] = [];

  static async gather(source: Source): Promise<GltfRun> {
    const run = new GltfRun();
    for await (const group of source.messages) for (const message of group) run.add(message);
    return run;
  }

  get name(): string {
    return this.model.hello?.name ?? 'run';
  }

  get space(): SpaceConverter {
    return this.model.space;
  }

  /** What the player saw, as one camera. glTF's cameras keep their kind, so it is flat only if they all are. */
  get view(): CameraMotion | undefined {
    const isFlat = [...this.cameras.values()].every(({ motion }) => isLength(motion.lens.orthoHeight));
    return (isFlat && this.views.flat) || this.views.perspective;
  }

  extras(): RunExtras {
    const { model } = this;
    const { hello } = model;
    const changesOf = (subjects: Map<string, Subject<Motion>>): RunExtras['cameras'] =>
      [...subjects].map(([name, { rest }]) => ({ name, changes: rest.changes }));
    const extras: Omit<RunExtras, 'notes'> & { notes: Note[] } = {
      version: EXTRAS_VERSION,
      startTime: this.startTime,
      hello: { name: this.name, simulated: hello?.simulated, replayed: hello?.replayed, dtFrom: hello?.dtFrom },
      times: this.times,
      frames: this.frames.changes,
      cameras: changesOf(this.cameras),
      targets: changesOf(this.targets),
      notes: [
        ...this.places,
        ...[...model.warnings].map((text): Note => ({ type: 'warning', text })),
        ...model.listMarks(),
        ...model.incomplete,
      ],
      leftOut: this.leftOut.names(),
    };
    // NaN would be written as null.
    return JSON.parse(toJson(extras));
  }

  private add(message: LogMessage): void {
    const { space } = this;
    this.leftOut.add(message);
    if (message.type === 'frame') this.addFrame(message);
    else if (message.type === 'mesh') this.level.addMesh(message);
    else if (message.type === 'path')
      this.places.push({ ...message, points: message.points.map((point) => space.point(point)) });
    else if (message.type === 'bounds') {
      const [a, b] = [space.point(message.min), space.point(message.max)];
      const corner = (pick: typeof Math.min): typeof a => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])];
      this.places.push({ ...message, min: corner(Math.min), max: corner(Math.max) });
    } else this.model.add(message);
  }

  private addFrame(given: Frame): void {
    const frame = standardViews(given, this.space);
    const { time, cameras, targets } = frame;
    const index = this.times.push(time) - 1;
    if (index === 0 && (time < 0 || time >= LATEST_START_SECONDS)) this.startTime = time;
    const before = this.keyTimes.at(-1);
    const seconds = keyTime(time - this.startTime, before);
    this.keyTimes.push(seconds);
    const jumpsAt = Math.max(seconds - JUMP_SECONDS, before ?? 0);
    const enter = (subject: Subject<Motion>, cut = false): void => {
      if (cut || followsBreak(frame) || subject.seenAt !== index - 1) subject.motion.holdUntil(jumpsAt);
      subject.seenAt = index;
    };

    for (const camera of cameras) {
      const { name, ...rest } = camera;
      const subject = entry(this.cameras, name, () => ({ motion: new CameraMotion(camera), rest: new ChangeWriter() }));
      enter(subject, camera.cut);
      const keyed = subject.motion.add(seconds, camera);
      if (!keyed.position || (camera.rotation && !keyed.rotation)) this.countInvalid(name);
      const held = Object.entries(keyed).flatMap(([field, isKeyed]) => (isKeyed ? [[field, KEYED]] : []));
      subject.rest.add(index, { ...rest, ...Object.fromEntries(held) });
    }
    for (const { name, position, radius } of targets) {
      const subject = entry(this.targets, name, () => ({ motion: new Motion(), rest: new ChangeWriter() }));
      enter(subject);
      const isKeyed = subject.motion.translation.add(seconds, position);
      if (!isKeyed) this.countInvalid(name);
      subject.rest.add(index, { position: isKeyed ? KEYED : position, radius });
    }
    this.addView(frame, seconds, jumpsAt);
    this.addTransforms(given, seconds, before);

    const { frame: count, dt, wallDt, timeScale, held, dropped, clockRestart, events, transitions } = frame;
    const names = { cameras: cameras.map(({ name }) => name), targets: targets.map(({ name }) => name) };
    this.frames.add(index, {
      frame: count,
      dt,
      wallDt,
      timeScale,
      held,
      dropped,
      clockRestart,
      events,
      transitions,
      ...names,
    });
  }

  private addView(frame: Frame, seconds: number, jumpsAt: number): void {
    const camera = activeCamera(frame);
    const jumps = camera?.cut || followsBreak(frame) || camera?.name !== this.active;
    this.active = camera?.name;
    if (!camera) return;
    const add = (kind: keyof typeof this.views, sample: CameraSample): void => {
      this.views[kind] ??= new CameraMotion(sample);
      if (jumps) this.views[kind].holdUntil(jumpsAt);
      this.views[kind].add(seconds, sample);
    };
    const { orthoHeight } = camera;
    if (isLength(orthoHeight)) {
      add('flat', camera);
      // The perspective that frames its subject in the same way.
      const subject = camera.lookAt ?? targetOf(frame, camera)?.position;
      const depth = (subject && distance(subject, camera.position)) || DEFAULT_SUBJECT_METERS;
      add('perspective', {
        ...camera,
        orthoHeight: undefined,
        fov: 2 * Math.atan(orthoHeight / 2 / depth) * DEGREES_PER_RADIAN,
      });
    } else add('perspective', camera);
  }

  private addTransforms(frame: Frame, seconds: number, before: number | undefined): void {
    const place = (motion: Motion, at: number, transform: TransformSample): void => {
      const { name, position, rotation, scale } = standardTransform(transform, this.space);
      // A mesh holds its place until it is next moved, where a player would slide it all the way between the keys.
      if (before !== undefined && at === seconds) motion.holdUntil(before);
      if (!motion.place(at, position, rotation, scale)) this.countInvalid(name);
    };
    const moves = this.level.movesIn(frame);
    for (const rest of this.level.addFrame(frame)) {
      const motion = this.transforms.get(rest.name);
      if (motion) place(motion, seconds, rest);
      else if (!this.unplaced.has(rest.name)) this.unplaced.set(rest.name, seconds);
    }
    for (const transform of moves) {
      const { name } = transform;
      const motion = entry(this.transforms, name, () => new Motion(true));
      const since = this.unplaced.get(name);
      if (since !== undefined) place(motion, since, { name, position: [0, 0, 0] });
      this.unplaced.delete(name);
      place(motion, seconds, transform);
    }
  }

  private countInvalid(name: string): void {
    this.invalid.set(name, (this.invalid.get(name) ?? 0) + 1);
  }
}
