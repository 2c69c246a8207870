import { InputError } from '../../protocol/errors';
import type { Frame, TransformSample } from '../../protocol/frame';
import type { Hello, LogMessage, MarkMessage, Note } from '../../protocol/messages';
import { LevelState } from '../import/level-state';
import { clamp } from '../math/scalar';
import type { Source } from '../source';

/** In game seconds, as frames give them, with both ends included. */
export interface TimeRange {
  from?: number;
  to?: number;
}

/** Seconds. Sixty steps of 1/60 add up to a hair more than 1, and that frame belongs to a range that ends at 1. */
const SUMMING_ERROR = 1e-7;

type Setting = Exclude<Note, Hello | MarkMessage>;

/** The part of a run inside a range, with all that it needs to stand alone. Times stay as they are. */
export function clip(source: Source, range: TimeRange): Source {
  if (range.from === undefined && range.to === undefined) return source;
  const { from = Number.NEGATIVE_INFINITY, to = Number.POSITIVE_INFINITY } = range;
  if (!(from <= to)) throw new InputError(`the range starts at ${from} s, after its end at ${to} s`);
  return { report: source.report, messages: clipped(source, new Clipper(from, to)) };
}

async function* clipped(source: Source, clipper: Clipper): AsyncGenerator<LogMessage[]> {
  // Reads past the range's end, since a bookmark can be added to a file long after its time.
  for await (const group of source.messages) {
    const kept = group.flatMap((message) => clipper.take(message));
    if (kept.length > 0) yield kept;
  }
  clipper.finish();
}

class Clipper {
  private readonly start = new StartState();
  /** Notes from inside the range that came before its first frame. */
  private readonly early: Setting[] = [];
  private readonly keptMarks = new Set<string>();
  private started = false;
  private firstTime?: number;
  private time = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly from: number,
    private readonly to: number,
  ) {}

  take(message: LogMessage): LogMessage[] {
    if (message.type === 'hello') return [message];
    if (message.type === 'frame') return this.takeFrame(message);
    if (message.type === 'mark') return this.takeMark(message);
    const time = message.time ?? this.time;
    if (time > this.to) return [];
    if (this.started) return [message];
    if (time < this.from || message.time === undefined) this.start.apply(message);
    else this.early.push(message);
    return [];
  }

  finish(): void {
    if (this.started) return;
    const span = this.firstTime === undefined ? 'has none' : `runs from ${this.firstTime} to ${this.time} s`;
    throw new InputError(`no frame is in the range: the file ${span}`);
  }

  private takeFrame(frame: Frame): LogMessage[] {
    this.firstTime ??= frame.time;
    this.time = frame.time;
    if (frame.time > this.to + SUMMING_ERROR) return [];
    if (this.started) return [frame];
    for (const transform of frame.transforms ?? []) this.start.transforms.set(transform.name, transform);
    if (frame.time < this.from - SUMMING_ERROR) return [];
    this.started = true;
    const transforms = [...this.start.transforms.values()];
    return [...this.start.notes(), ...this.early, transforms.length > 0 ? { ...frame, transforms } : frame];
  }

  private takeMark(mark: MarkMessage): LogMessage[] {
    const { id, time } = mark;
    if (time >= this.from && time <= this.to && !mark.removed) {
      if (id !== undefined) this.keptMarks.add(id);
      return [mark];
    }
    const leftTheClip = id !== undefined && this.keptMarks.delete(id);
    return leftTheClip ? [{ type: 'mark', id, time: clamp(time, this.from, this.to), removed: true }] : [];
  }
}

/** What is in force at a moment: the last of each declaration, with edits folded into their tunables. */
class StartState {
  readonly transforms = new Map<string, TransformSample>();
  private readonly level = new LevelState();
  private readonly settings = new Map<string, Setting>();

  apply({ time: _, ...note }: Setting): void {
    if (note.type === 'mesh') {
      this.level.apply(note);
      if (!this.level.meshes.has(note.name)) this.transforms.delete(note.name);
    } else if (note.type === 'tuned') {
      const key = `tunable ${note.path}`;
      const held = this.settings.get(key);
      if (note.value === undefined) return;
      if (held?.type !== 'tunable') this.settings.set(key, note);
      else this.settings.set(key, { ...held, value: note.value, initial: held.initial ?? held.value });
    } else {
      const name = 'name' in note ? note.name : 'path' in note ? note.path : 'text' in note ? note.text : '';
      this.settings.set(`${note.type} ${name}`, note);
    }
  }

  notes(): Setting[] {
    return [...this.settings.values(), ...[...this.level.meshes.values()].flat()];
  }
}
