import type { Color, Time } from '@foxglove/schemas';
import { InputError } from '../../../protocol/errors';
import type { Frame, RaySample, Value } from '../../../protocol/frame';
import { toJson } from '../../../protocol/json';
import type { LogMessage } from '../../../protocol/messages';
import { counted } from '../../analysis/words/units';
import { readLog } from '../../import/log';
import { allFinite, lerp } from '../../math/vector';
import { gapText } from '../../model/gap';
import type { Codecs } from '../../recording/format';
import type { Source } from '../../source';
import type { ExportContext } from '../context';
import { partsOf } from '../csv';
import { leftOutText } from '../left-out';
import { writeLog } from '../log';
import { standardViews } from '../standard';
import { CameraWriter, COLORS, OPTICAL } from './cameras';
import { FoxgloveFile, type Post } from './file';
import { entityOf, isDrawable, linesOf, sceneOf, WORLD } from './geometry';
import { LevelWriter } from './level';
import { Survey } from './survey';

/** The viewers' times are whole seconds in 32 unsigned bits, and nanoseconds. */
const LAST_SECOND = 2 ** 32 - 1;
const LOG_LEVELS = { info: 2, warning: 3 };
const RAY_COLORS: Record<'clear' | 'blocked', Color> = {
  clear: { r: 0.35, g: 0.8, b: 0.5, a: 0.6 },
  blocked: { r: 1, g: 0.42, b: 0.42, a: 1 },
};

/** Writes an MCAP file that Foxglove and Lichtblick draw with no extension: it has only Foxglove's own schemas. */
export async function* writeFoxglove(
  source: Source,
  context: ExportContext,
  codecs: Codecs,
): AsyncGenerator<Uint8Array> {
  // How the level is laid out depends on all that happens to it, so the run is read twice.
  const survey = new Survey();
  const spooled = await context.spool(writeLog({ ...source, messages: survey.read(source) }));
  const warnings = new Set<string>();
  const translator = new Translator(survey, (text) => warnings.add(text));
  const file = new FoxgloveFile(codecs);
  yield* await file.start({ name: survey.model.hello?.name ?? '', startTime: String(translator.startTime) });
  for await (const group of readLog(spooled).messages) {
    for (const message of group) yield* await file.add(translator.take(message));
  }
  yield* await file.add(translator.finish());
  yield* await file.end();
  for (const text of warnings) context.warn(text);
}

class Translator {
  /** The game time at the file's 0. */
  readonly startTime: number;
  private readonly level: LevelWriter;
  private readonly cameras = new CameraWriter((name) => this.invalid.add(name));
  /** Bookmarks and gaps that are yet to be told of, the latest first. */
  private readonly remarks: { at: number; name: string; text: string }[];
  /** What has a pose or a value that is not finite: in this frame, in the one before, and how often in all. */
  private invalid = new Set<string>();
  private invalidBefore = new Set<string>();
  private invalidCount = 0;
  private hadRays = false;
  private frames = 0;
  private time: Time;

  constructor(
    private readonly survey: Survey,
    private readonly warn: (text: string) => void,
  ) {
    const { model, firstTime = 0 } = survey;
    this.startTime = firstTime < 0 || firstTime > LAST_SECOND / 2 ? firstTime : 0;
    this.time = this.timeOf(firstTime);
    this.level = new LevelWriter(survey.pieces(warn), model.space, warn);
    this.remarks = [
      ...model.listMarks().map(({ time, text }) => ({ at: time, name: 'bookmark', text: text || 'bookmark' })),
      ...model.gaps().map((gap) => ({ at: gap.start ?? firstTime, name: 'incomplete', text: gapText(gap) })),
    ]
      .sort((a, b) => a.at - b.at)
      .reverse();
  }

  *take(message: LogMessage): Generator<Post> {
    const { time } = this;
    if (message.type === 'frame') yield* this.frame(message);
    else if (message.type === 'warning') yield this.log('warning', 'warning', message.text);
    else if (message.type === 'tuned' && message.value !== undefined && message.refused === undefined) {
      yield this.log('info', 'tuning', `${message.path} = ${toJson(message.value)}`);
    } else if (message.type === 'picture') {
      const picture = { timestamp: this.timeOf(message.time), frame_id: OPTICAL, format: 'jpeg', data: message.jpeg };
      yield { topic: '/camera/picture', schema: 'CompressedImage', time, message: picture };
    }
  }

  *finish(): Generator<Post> {
    const { warn, survey } = this;
    if (this.frames === 0) yield* this.level.shapes(0, this.time);
    yield* this.remarksUntil(Number.POSITIVE_INFINITY);
    if (this.startTime !== 0)
      warn(`the viewers cannot show the run's own times, so the file counts from ${this.startTime} s`);
    if (this.invalidCount > 0) {
      warn(
        `the viewers cannot read a pose or value that is invalid: ${counted(this.invalidCount, 'sample')} left out, as /events tells`,
      );
    }
    if (survey.leftOut.names().length > 0) warn(leftOutText(survey.leftOut.names()));
  }

  private *frame(frame: Frame): Generator<Post> {
    const time = this.timeOf(frame.time);
    this.time = time;
    yield* this.level.places(frame.transforms ?? [], time);
    yield* this.cameras.posts(standardViews(frame, this.survey.model.space), time);
    yield* this.level.shapes(this.frames, time);
    if (this.frames++ === 0) yield* this.trail();
    yield* this.rays(frame.rays ?? []);
    if (frame.dt !== undefined) yield* this.value('/frame/dt', 'dt', frame.dt, frame.time);
    for (const [name, value] of Object.entries(frame.values ?? {}))
      yield* this.value(`/values/${name}`, name, value, frame.time);

    for (const { name, text } of frame.events ?? []) yield this.log('info', name, text ?? name);
    for (const { name, cut } of frame.cameras ?? []) if (cut) yield this.log('info', 'cut', `cut: ${name}`);
    if (frame.dropped) yield this.log('warning', 'dropped', `${counted(frame.dropped, 'frame')} dropped`);
    if (frame.clockRestart !== undefined) yield this.log('info', 'clock', "the game's clock started again");
    for (const name of this.invalid) {
      if (!this.invalidBefore.has(name))
        yield this.log('warning', 'invalid', `"${name}" is invalid, and is left out while it is`);
    }
    this.invalidCount += this.invalid.size;
    [this.invalidBefore, this.invalid] = [this.invalid, new Set()];
    yield* this.remarksUntil(frame.time);
  }

  /** Foxglove has no schema for one number, so that is a point of its plot: `x` is the game's time, and `y` the value. */
  private *value(topic: string, name: string, value: Value, gameTime: number): Generator<Post> {
    const { time } = this;
    if (typeof value === 'string') yield { topic, schema: 'KeyValuePair', time, message: { key: name, value } };
    else if (Array.isArray(value) && value.length !== 2 && value.length !== 3) {
      for (const [part, number] of partsOf('', value))
        yield* this.value(`${topic}/${part.slice(1)}`, name, number, gameTime);
    } else if (!allFinite([value].flat().map(Number))) this.invalid.add(name);
    else if (!Array.isArray(value)) yield { topic, schema: 'Point2', time, message: { x: gameTime, y: Number(value) } };
    else if (value.length === 2) yield { topic, schema: 'Vector2', time, message: { x: value[0], y: value[1] } };
    else yield { topic, schema: 'Vector3', time, message: { x: value[0], y: value[1], z: value[2] } };
  }

  /** A ray that was blocked ends where it hit. */
  private *rays(rays: RaySample[]): Generator<Post> {
    const { time } = this;
    const { space } = this.survey.model;
    const lines = (['clear', 'blocked'] as const).flatMap((kind) => {
      const ends = rays
        .filter(({ hit }) => (hit === undefined) === (kind === 'clear'))
        .map(({ from, to, hit = 1 }) => [space.point(from), space.point(lerp(from, to, hit))])
        .filter((pair) => pair.every(isDrawable));
      return ends.length > 0 ? linesOf('pairs', ends.flat(), RAY_COLORS[kind]) : [];
    });
    const entities = lines.length > 0 ? [entityOf(time, 'rays', WORLD, { lines })] : [];
    if (entities.length > 0 || this.hadRays)
      yield { topic: '/rays', schema: 'SceneUpdate', time, message: sceneOf(time, entities) };
    this.hadRays = entities.length > 0;
  }

  private *trail(): Generator<Post> {
    const { time } = this;
    const lines = this.survey.trail
      .filter((shot) => shot.length > 1)
      .map((shot) => linesOf('strip', shot, COLORS.active));
    if (lines.length > 0)
      yield {
        topic: '/camera/trail',
        schema: 'SceneUpdate',
        time,
        message: sceneOf(time, [entityOf(time, 'trail', WORLD, { lines })]),
      };
  }

  private *remarksUntil(gameTime: number): Generator<Post> {
    for (let last = this.remarks.at(-1); last && last.at <= gameTime; last = this.remarks.at(-1)) {
      this.remarks.pop();
      yield this.log(last.name === 'incomplete' ? 'warning' : 'info', last.name, last.text);
    }
  }

  private log(level: keyof typeof LOG_LEVELS, name: string, text: string): Post {
    const { time } = this;
    const message = { timestamp: time, level: LOG_LEVELS[level], name, message: text, file: '', line: 0 };
    return { topic: '/events', schema: 'Log', time, message };
  }

  private timeOf(gameTime: number): Time {
    const seconds = Math.max(0, gameTime - this.startTime);
    if (seconds > LAST_SECOND)
      throw new InputError(`the run goes on to ${gameTime} s, which is later than Foxglove's times go`);
    const sec = Math.floor(seconds);
    return { sec, nsec: Math.min(999_999_999, Math.round((seconds - sec) * 1e9)) };
  }
}
