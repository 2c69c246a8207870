import { toJson } from '../protocol/json';
import { LIMITS } from '../protocol/limits';
import type { MarkMessage, Note, PictureMessage, TunedMessage } from '../protocol/messages';
import { RecordKind } from '../protocol/records';
import { BatchWriter, reasonOf, type Text, toText } from './batch-writer';
import { Clock } from './clock';
import type { Link } from './link';
import { realNowMs } from './platform';
import type { Entry } from './start';

/** A run faster than real time never lets the send timer fire, so a batch also closes at these sizes. */
const BATCH_BYTES = 48 * 1024;
const BATCH_SECONDS = 0.5;
/** One huge dt must not push everything else out of the flight recorder. */
const MAX_COUNTED_DT = 0.25;
const MAX_WARNINGS = 100;
const MAX_DECLARATIONS = 50_000;

const FRAME_FIELDS = 0b11_1001_0111;
/** That of a usual frame's own record, with its header. */
const FRAME_RECORD_BYTES = 50;
const WALL_DT = 1 << 3;
const HELD = 1 << 5;

/** The frame being recorded, and what every handle needs to write into it. */
export class Recorder {
  readonly writer = new BatchWriter();
  clock = new Clock();
  /** Handles that hold their data until the frame ends, and write it then. */
  readonly finishers: (() => void)[] = [];
  /** How many records of each kind the present frame has. */
  readonly rows = new Uint16Array(32);
  /** For handles that remember something between frames. Each gives the function that puts that back. */
  readonly holders: (() => () => void)[] = [];
  /** Where the open batch leaves the meshes that it moves. */
  readonly placed = new Map<string, Float64Array>();
  /** Whatever it adds to the backlog reaches a hub ahead of the batch. */
  beforeBatch?: () => void;
  inFrame = false;
  closed = false;
  /** The number of the present frame, or between frames, of the next. */
  frame = 0;
  frameStartMs = Number.NaN;
  wallDt = Number.NaN;
  private lastFrameTime = 0;
  private batchSeconds = 0;
  private frameStartByte = 0;
  /** The agent's own time that no frame has reported yet. */
  private ownMs = 0;
  /** Where frames go while they are being replayed. */
  private divert: ((batch: Uint8Array) => void) | undefined;
  /** The size of what each key declares now. */
  private readonly declared = new Map<string, number>();
  private readonly warnings = new Set<string>();

  constructor(
    private readonly link: Link,
    private readonly hello: { simulated?: boolean },
  ) {}

  /** Whether the game should update. */
  beginFrame(deltaSeconds: number): boolean {
    const now = realNowMs();
    this.wallDt = (now - this.frameStartMs) / 1000;
    this.frameStartMs = now;
    this.inFrame = this.clock.tick(deltaSeconds);
    this.rows.fill(0);
    this.frameStartByte = this.writer.length;
    return this.inFrame;
  }

  endFrame(): void {
    const { writer, clock, finishers } = this;
    const endMs = realNowMs();
    for (let i = 0; i < finishers.length; i++) finishers[i]();
    const timed = !this.hello.simulated && !this.divert && this.wallDt >= 0;
    writer.begin();
    writer.exact(clock.time);
    writer.exact(this.frame++);
    writer.exact(clock.dt);
    if (timed) writer.single(this.wallDt);
    writer.single(clock.control.paused ? 1 : clock.control.scale);
    if (clock.held) writer.flag(true);
    writer.single(endMs - this.frameStartMs);
    writer.single(this.ownMs);
    writer.single(writer.length - this.frameStartByte + FRAME_RECORD_BYTES);
    writer.commit(RecordKind.frame, FRAME_FIELDS | (timed ? WALL_DT : 0) | (clock.held ? HELD : 0));
    this.inFrame = false;
    if (!this.divert) this.lastFrameTime = clock.time;
    this.ownMs = realNowMs() - endMs;
    if (clock.dt > 0) this.batchSeconds += Math.min(clock.dt, MAX_COUNTED_DT);
    if (clock.held || writer.length > BATCH_BYTES || this.batchSeconds > BATCH_SECONDS) this.sendBatch();
  }

  /** Sends the whole frames so far. Inside a frame, they wait for its end. */
  sendBatch(): void {
    const { writer, link } = this;
    if (this.inFrame || writer.length === 1) return;
    const startMs = realNowMs();
    const batch = writer.take();
    if (this.divert) this.divert(batch);
    else {
      const placed = Array.from(this.placed, ([name, numbers]): [string, Float64Array] => [name, numbers.slice()]);
      this.placed.clear();
      this.beforeBatch?.();
      link.backlog.addBatch(batch, this.batchSeconds, this.frame, placed);
    }
    this.batchSeconds = 0;
    link.pump();
    this.ownMs += realNowMs() - startMs;
  }

  /** The frames that `work` records go to `send`, and leave no trace in the run. Nor does anything that it declares. */
  aside(send: (batch: Uint8Array) => void, work: () => void): void {
    const { clock, frame, frameStartMs, ownMs } = this;
    this.sendBatch();
    this.divert = send;
    this.clock = new Clock();
    try {
      work();
    } finally {
      this.sendBatch();
      Object.assign(this, { clock, frame, frameStartMs, ownMs, divert: undefined });
    }
  }

  /** Whether a per-frame call is inside a frame. If not, it is reported. */
  expectFrame(name: string): boolean {
    if (!this.inFrame) this.warnOutside(name);
    return this.inFrame;
  }

  /** Whether the frame has room for one more row of this kind. If not, it is reported. */
  admit(kind: number, name: string): boolean {
    if (!this.expectFrame(name)) return false;
    if (this.rows[kind] < LIMITS.rowsPerFrame && !this.writer.full) {
      this.rows[kind]++;
      return true;
    }
    this.warn('a frame is over the limit of 10,000 records of one kind, or of 8 MiB; the rest was left out');
    return false;
  }

  /** Admits a row, and begins its record with its name. Any other text in it must be numbered before. */
  beginRow(kind: number, name: Text): boolean {
    if (!this.admit(kind, name.value)) return false;
    const id = this.writer.numberOf(name);
    this.writer.begin();
    this.writer.id(id);
    return true;
  }

  /** The number of a text for the next row. Where that row will not be admitted, nothing is written. */
  text(text: string): number {
    return this.inFrame && !this.writer.full ? this.writer.text(text) : 0;
  }

  get isAside(): boolean {
    return this.divert !== undefined;
  }

  /**
   * The time to put on a change: that of the last whole frame, so that one made inside a frame holds for it. What is
   * declared before the first frame ends was always there.
   */
  get since(): number | undefined {
    return this.frame > 0 ? this.lastFrameTime : undefined;
  }

  /** Something that holds until another of its key comes. `bytes` is its size, if that can be large. */
  declare(key: string, note: Note | (() => Note), bytes?: number): void {
    const time = this.since;
    const made = (serial: number): object => ({ time, ...(typeof note === 'function' ? note() : note), serial });
    this.keep({ key, texts: (serial) => this.textOf(() => made(serial)) }, 1, bytes);
  }

  /** `count` is how many messages it has. */
  keep(entry: Pick<Entry, 'texts' | 'removes'> & { key: string }, count: number, bytes = 0): void {
    const { link, declared } = this;
    if (this.closed || this.divert) return;
    const pastBytes = declared.get(entry.key);
    if (pastBytes === undefined && declared.size >= MAX_DECLARATIONS) throw new Error('too many things are declared');
    if (entry.removes) declared.delete(entry.key);
    else declared.set(entry.key, bytes);
    link.backlog.add(entry, count, 0, pastBytes);
    link.pumpSoon();
  }

  /** Sends a note at once, after the frames before it. With a `key`, the latest of it is told to every later hub. */
  note(note: MarkMessage | TunedMessage | PictureMessage, key?: string): void {
    if (this.closed || this.divert) return;
    this.sendBatch();
    // The id of an edit means something only to the connection that it came from.
    const repeated = note.type === 'tuned' ? { ...note, id: undefined } : note;
    const texts = (serial: number, isRepeat: boolean): string[] =>
      this.textOf(() => ({ ...(isRepeat ? repeated : note), serial }));
    this.link.backlog.add({ key, texts }, 1, texts(0, false)[0]?.length);
    this.link.pump();
  }

  failed(name: string, error: unknown): void {
    this.warn(`a call on "${name}" was ignored: ${reasonOf(error)}`);
  }

  /** Tells the game's console and the viewer, once. */
  warn(text: string): void {
    if (!this.log(text)) return;
    this.link.backlog.add({
      key: `warning ${text}`,
      texts: () => [toJson({ type: 'warning', text: toText(text) })],
    });
    this.link.pumpSoon();
  }

  /** Tells the game's console, once. */
  log(text: string): boolean {
    if (this.closed || this.warnings.has(text) || this.warnings.size >= MAX_WARNINGS) return false;
    this.warnings.add(text);
    console.warn(`camscope: ${text}`);
    return true;
  }

  /** A game's own object may hold a cycle or a BigInt, and is written long after the call that gave it. */
  private textOf(make: () => object): string[] {
    try {
      return [toJson(make())];
    } catch (error) {
      this.failed('tune', error);
      return [];
    }
  }

  private warnOutside(name: string): void {
    if (this.warnings.has(OUTSIDE)) return;
    this.warn(`"${name}" was called outside a frame; such calls are ignored. Put it inside scope.frame().`);
    this.warnings.add(OUTSIDE);
  }
}

/** One misplaced block of calls is one mistake, so only its first call is reported. */
const OUTSIDE = 'outside';
