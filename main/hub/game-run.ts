import type { Block } from '../../core/block/block';
import { RunGuard } from '../../core/model/guard';
import { Chunker } from '../../core/recording/chunker';
import type { Chunk } from '../../core/recording/format';
import type { Answer, RunInfo } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import { LIMITS } from '../../protocol/limits';
import type { Hello, HubMessage, MarkMessage, Note, Order, StatusMessage } from '../../protocol/messages';
import { FRAME_TABLE } from '../../protocol/tables';
import type { RunServices } from './indexing';
import type { Seen } from './pass';
import { RecordingStore } from './recording-store';
import { Repeats } from './repeats';
import { Run } from './run';
import { type Skip, Skips } from './skips';

/** With the agent's 100 ms batches, a killed hub then loses less than a second and a half. */
const CHUNK_MS = 1000;
/** Viewers get what is new at most this often, however many messages a game sends. */
const PUBLISH_MS = 30;
/** A game that only lost its connection is back by then. */
const REST_AFTER_MS = 60_000;
/** How long a note that may be on a new clock waits for the frame that would show it: as long as a level takes to load. */
const HOLD_MS = 5000;

/** 2001 in Unix milliseconds, which as seconds is 30,000 years from now. */
const UNIX_MILLISECONDS = 1e12;
const NOT_SECONDS = "the game's times look like milliseconds or less, and are read as seconds: send seconds";

type Unnumbered<T> = T extends unknown ? Omit<T, 'id'> : never;
export type Question = Unnumbered<Extract<Order, { id: number }>>;

/** The way to a game that is connected. */
export interface GameLink {
  status: StatusMessage | undefined;
  /** Takes the frames of the replay that is under way, on the game's clock, and word of any that were skipped. */
  onReplayed: ((replayed: Block | Frame | Skip) => void) | undefined;
  send(message: HubMessage): void;
  /** It rejects if the game gives no answer. */
  ask(question: Question): Promise<Answer & { id: number }>;
  refuse(code: number, reason: string): void;
  /** For a hub that is closing. */
  drop(): void;
}

/** A run that a game is sending, through one connection after another. It emits `recorded` for each chunk. */
export class GameRun extends Run {
  readonly store: RecordingStore;
  connection: GameLink | undefined;
  frameCount = 0;
  /** Resolves when the finished file has its index too. */
  indexed: Promise<void> = Promise.resolve();
  private readonly chunker = new Chunker((chunk, frames) => this.record(chunk, frames));
  private readonly guard = new RunGuard('send frames in order of time', (text) =>
    this.addNote({ type: 'warning', text }),
  );
  private readonly repeats = new Repeats();
  private readonly skips = new Skips();
  /** JSON frames that were skipped since the last one that was taken. */
  private framesSkipped = 0;
  /** A pass that keeps up takes its frames as they are here, and decodes nothing. */
  private lastClosed: (Chunk & { frames?: Block }) | undefined;
  private nextFrameNumber: number;
  private chunkTimer: NodeJS.Timeout | undefined;
  private publishTimer: NodeJS.Timeout | undefined;
  private holdTimer: NodeJS.Timeout | undefined;
  private restTimer: NodeJS.Timeout | undefined;
  private nextPublishMs = 0;

  constructor(hello: Hello, services: RunServices, choosePath: () => string) {
    super(hello, services);
    this.nextFrameNumber = hello.firstFrame ?? 0;
    this.store = new RecordingStore(services.codecs, hello, choosePath, (text) => this.addAlert(text));
    this.chunker.addNote(hello);
  }

  /** Of the last frame. */
  get time(): number | undefined {
    return this.guard.time;
  }

  /** How the run's clock stands to the game's, which may have started again. */
  get stretch(): { start: number; offset: number } {
    return this.guard.stretches;
  }

  override info(): RunInfo {
    const { connection, hello } = this;
    return {
      ...super.info(),
      connected: !!connection,
      capabilities: hello.capabilities ?? [],
      status: connection?.status,
    };
  }

  attach(connection: GameLink): void {
    this.connection = connection;
    this.repeats.reconnected();
    this.indexing.wake();
    clearTimeout(this.restTimer);
  }

  /** Frames that the run already has are skipped, and a gap in their numbers is counted as dropped. */
  addBlock(sent: Block): void {
    const block = this.guard.admitNames(sent);
    for (let i = 0; i < block.frameCount; i++) {
      const number = block.frameField(i, FRAME_TABLE.field.frame) ?? this.nextFrameNumber;
      if (!(number >= this.nextFrameNumber)) continue;
      const [time, dropped] = [block.time(i), number - this.nextFrameNumber];
      if (this.guard.stretches.keepsTime(time)) {
        this.guard.admitTime({ time });
        this.keepHeld();
        this.chunker.copyFrame(block, i, dropped);
        this.frameCount++;
        this.added();
      } else this.addFrame({ ...block.frame(i), ...(dropped > 0 && { dropped }) });
      this.nextFrameNumber = number + 1;
    }
  }

  addFrame(sent: Frame): void {
    if (this.frameCount === 0 && sent.time >= UNIX_MILLISECONDS) this.addNote({ type: 'warning', text: NOT_SECONDS });
    const frame = this.guard.admitFrame(sent);
    this.keepHeld();
    this.chunker.addFrame(
      this.framesSkipped > 0 ? { ...frame, dropped: (frame.dropped || 0) + this.framesSkipped } : frame,
    );
    this.framesSkipped = 0;
    this.frameCount++;
    this.added();
  }

  /** Gives whether it was new. */
  addNote(note: Note): boolean {
    if (this.repeats.has(note)) return false;
    // A game that numbers its notes also says when each holds from. The others' hold from where they stand.
    const admitted = this.guard.admitNote(note, !('serial' in note));
    if (admitted) this.keep(admitted);
    else this.holdTimer ??= setTimeout(() => this.keepHeld(), HOLD_MS);
    this.repeats.add(note);
    return true;
  }

  /** Records the notes that were waiting for a frame. */
  keepHeld(): void {
    clearTimeout(this.holdTimer);
    this.holdTimer = undefined;
    for (const note of this.guard.stretches.takeHeld()) this.keep(note);
  }

  /** Says in the run itself that something is missing from here on. */
  addGap(why: string): void {
    const gap: Note = { type: 'incomplete', why: why.slice(0, LIMITS.textLength), start: this.time };
    if (this.repeats.has(gap)) return;
    this.keep(gap);
    this.repeats.add(gap);
  }

  /** Says in the run itself that a message was left out. Gives whether it did, which it does once for each mistake. */
  addSkip(skip: Skip): boolean {
    if (skip.isFrame) this.framesSkipped++;
    if (!this.skips.add(skip)) return false;
    if (skip.isLoss) this.addGap(skip.text);
    else this.addNote({ type: 'warning', text: skip.text });
    this.emit('alert', skip.text);
    return true;
  }

  async addMark(mark: MarkMessage): Promise<void> {
    this.keep(mark);
    if (!this.connection) this.finish();
    if (this.store.failure) throw new InputError('the bookmark could not be kept, since the recording has stopped');
  }

  override piece(chunk: number, seen: Seen): ReturnType<Run['piece']> {
    const { store, chunker, lastClosed } = this;
    if (lastClosed && chunk === store.count - 1) {
      const { notes, frames, block } = lastClosed;
      return { chunk, notes: notes.slice(seen.notes), frames: frames?.plain(), block, closes: true };
    }
    if (chunk < store.count || this.readers === 0) return super.piece(chunk, seen);
    const [notes, frames] = [chunker.notes.slice(seen.notes), chunker.framesAfter(seen.frames)?.plain()];
    return notes.length > 0 || frames ? { chunk, notes, frames, closes: false } : undefined;
  }

  override openNotes(): string[] {
    return this.chunker.notes;
  }

  settle(): void {
    this.chunker.close();
  }

  recording(): ReturnType<Run['recording']> {
    this.settle();
    const { path, failure, isIntact } = this.store;
    if (!path) throw new InputError('nothing of this run is on disk');
    if (!isIntact) throw new InputError(`${path} has been changed or removed, and no longer holds this run`);
    return { input: path, isGrowing: !failure };
  }

  /** Completes the file at once, and adds its index when that is ready. A reconnect can still add to it. */
  finish(): void {
    const total = this.skips.takeTotal();
    if (total) this.addNote({ type: 'warning', text: total });
    this.keepHeld();
    this.settle();
    this.store.finish();
    const { count } = this.store;
    this.indexed = this.indexing.contents().then((contents) => {
      if (this.connection || this.store.count !== count) return;
      if (contents) this.store.addIndex(contents);
      clearTimeout(this.restTimer);
      this.restTimer = setTimeout(() => this.indexing.rest(), REST_AFTER_MS).unref();
    });
  }

  override dispose(): void {
    for (const timer of [this.chunkTimer, this.publishTimer, this.holdTimer, this.restTimer]) clearTimeout(timer);
    void this.indexed.then(() => super.dispose());
  }

  private keep(note: Note): void {
    this.chunker.addNote(note);
    this.added();
    if (note.type === 'mark' && !note.removed) this.emit('marked');
  }

  private added(): void {
    this.chunkTimer ??= setTimeout(() => this.closeLate(), CHUNK_MS);
    this.publishTimer ??= setTimeout(
      () => {
        this.publishTimer = undefined;
        this.nextPublishMs = performance.now() + PUBLISH_MS;
        this.grew();
      },
      Math.max(0, this.nextPublishMs - performance.now()),
    );
  }

  private closeLate(): void {
    this.chunkTimer = undefined;
    this.settle();
  }

  private record(chunk: Chunk, frames: Block | undefined): void {
    clearTimeout(this.chunkTimer);
    this.chunkTimer = undefined;
    this.store.append(chunk, frames?.time(0));
    this.lastClosed = { ...chunk, frames };
    void this.indexing.follow();
    this.emit('recorded');
  }
}
