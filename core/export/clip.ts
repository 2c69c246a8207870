import { InputError } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import type { LogMessage, MeshMessage, Note } from '../../protocol/messages';
import { fromStart, RunModel, UNNAMED_MARK } from '../model/model';
import type { Source } from '../source';

/** In game seconds, as frames give them, with both ends included. */
export interface TimeRange {
  from?: number;
  to?: number;
}

/** Seconds. Sixty steps of 1/60 add up to a hair more than 1, and that frame belongs to a range that ends at 1. */
const SUMMING_ERROR = 1e-7;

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
  yield clipper.finish();
}

class Clipper {
  /** The run up to the clip's first frame, and all its bookmarks. */
  private readonly model = new RunModel((part: MeshMessage) => part);
  /** Changes from inside the range that came before its first frame. */
  private readonly early: Note[] = [];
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
    // What was lost before the range may have been a change to the level.
    if (message.type === 'incomplete') return Number(message.start) >= this.to ? [] : [message];
    // A replay starts with the page, so a clip keeps the tape from there to its own end.
    if (message.type === 'tape') return this.time <= this.to ? [message] : [];
    if (message.type === 'picture') return this.started && message.time <= this.to + SUMMING_ERROR ? [message] : [];
    if (message.type !== 'mark' && (message.time ?? this.time) > this.to) return [];
    if (message.type !== 'mark' && this.started) return [message];
    if (message.type === 'tuned' && Number(message.time) >= this.from) this.early.push(message);
    else this.model.add(message);
    return [];
  }

  /** The bookmarks as they stand at the end, since any of them may have been changed or removed. */
  finish(): Note[] {
    const span = this.firstTime === undefined ? 'has none' : `goes from ${this.firstTime} to ${this.time} s`;
    if (!this.started) throw new InputError(`no frame is in the range: the run ${span}`);
    const inside = this.model.listMarks().filter(({ time }) => time >= this.from && time <= this.to);
    return inside.map(({ id, ...mark }) => (id.startsWith(UNNAMED_MARK) ? mark : { ...mark, id }));
  }

  private takeFrame(frame: Frame): LogMessage[] {
    const { model } = this;
    this.firstTime ??= frame.time;
    this.time = frame.time;
    if (frame.time > this.to + SUMMING_ERROR) return [];
    if (this.started) return [frame];
    model.add(frame);
    if (frame.time < this.from - SUMMING_ERROR) return [];
    this.started = true;
    const parts = model.meshes.values().flatMap((mesh) => mesh.parts.map(fromStart));
    const transforms = model.meshes.latestPlacements().map(({ time: _, ...transform }) => transform);
    return [...model.declarations(), ...parts, ...this.early, transforms.length > 0 ? { ...frame, transforms } : frame];
  }
}

/** What a run that is to be shared can do without. Each is a capability too. */
export interface Extras {
  /** With `false`, the stills of the game's picture are left out. */
  pictures?: boolean;
  /** With `false`, the tape is left out, with the game's address and all the input that it holds. */
  tape?: boolean;
}

export function withoutExtras(source: Source, { pictures = true, tape = true }: Extras): Source {
  if (pictures && tape) return source;
  const isKept = (name: string): boolean => (name.startsWith('picture') ? pictures : name !== 'tape' || tape);
  async function* kept(): AsyncGenerator<LogMessage[]> {
    for await (const group of source.messages) {
      yield group.flatMap((message): LogMessage[] => {
        if (message.type !== 'hello') return isKept(message.type) ? [message] : [];
        return [{ ...message, capabilities: message.capabilities?.filter(isKept) }];
      });
    }
  }
  return { report: source.report, messages: kept() };
}
