import type { Block } from '../../core/block/block';
import { encodeBlock } from '../../core/block/codec';
import { RunGuard } from '../../core/import/run-guard';
import type { Chunk, Zstd } from '../../core/recording/format';
import { noteToJson, OpenChunk } from '../../core/recording/open-chunk';
import type { RunInfo } from '../../core/viewer-protocol';
import type { Frame } from '../../protocol/frame';
import type { Hello, MarkMessage, Note } from '../../protocol/messages';
import { FRAME_TABLE } from '../../protocol/tables';
import { RecordingStore } from './chunk-store';
import type { GameConnection } from './game-connection';
import { Repeats } from './repeats';
import { Run } from './run';

/** With the agent's 100 ms batches, a killed hub then loses less than a second and a half. */
const CHUNK_MS = 1000;
/** Viewers get the open chunk at most this often, however many messages a game sends. */
const PUBLISH_MS = 30;

/** A run that a game is sending, through one connection after another. */
export class GameRun extends Run {
  readonly store: RecordingStore;
  readonly problems = new Set<string>();
  connection: GameConnection | undefined;
  frameCount = 0;
  /** The time of the last frame. */
  time: number | undefined;
  private open = new OpenChunk();
  private encoded: { frameCount: number; block: Uint8Array } | undefined;
  private nextFrameNumber: number;
  private readonly guard = new RunGuard('to start again, connect as a new run');
  private readonly repeats = new Repeats();
  private chunkTimer: NodeJS.Timeout | undefined;
  private publishTimer: NodeJS.Timeout | undefined;
  private nextPublishMs = 0;

  constructor(
    readonly hello: Hello,
    zstd: Zstd,
    choosePath: () => string,
  ) {
    super();
    this.nextFrameNumber = hello.firstFrame ?? 0;
    this.store = new RecordingStore(zstd, hello, choosePath, (text) => this.addProblem(text));
    this.open.addNote(noteToJson(hello));
  }

  info(): RunInfo {
    return {
      id: this.id,
      name: this.hello.name,
      kind: 'game',
      startedAt: this.startedAt,
      connected: this.connection !== undefined,
      capabilities: this.hello.capabilities ?? [],
      status: this.connection?.status,
      problems: [...this.problems].slice(-5),
      warnings: [],
      truncated: false,
      chunks: this.store.count,
      path: this.store.path,
    };
  }

  attach(connection: GameConnection): void {
    this.connection = connection;
    this.repeats.reconnected();
  }

  addProblem(text: string): void {
    if (this.problems.has(text)) return;
    this.problems.add(text);
    this.emit('problem', text);
    this.emit('change');
  }

  /** Frames that the run already has are skipped, and a gap in their numbers is counted as dropped. */
  addBlock(block: Block): void {
    this.guard.checkNames(block);
    for (let i = 0; i < block.frameCount; i++) {
      const number = block.frameField(i, FRAME_TABLE.field.frame) ?? this.nextFrameNumber;
      if (!(number >= this.nextFrameNumber)) continue;
      this.guard.checkTime(block.time(i));
      this.beginFrame(block.time(i));
      this.open.frames.copyFrame(block, i, number - this.nextFrameNumber);
      this.nextFrameNumber = number + 1;
      this.added();
    }
  }

  addFrame(frame: Frame): void {
    this.guard.check(frame);
    this.beginFrame(frame.time);
    this.open.frames.addFrame(frame);
    this.added();
  }

  addNote(note: Note): void {
    this.guard.check(note);
    if (this.repeats.has(note)) return;
    const timed = note.type === 'hello' || note.type === 'mark' ? note : { ...note, time: note.time ?? this.time };
    this.open.addNote(noteToJson(timed));
    this.added();
  }

  async addMark(mark: MarkMessage): Promise<void> {
    this.open.addNote(noteToJson(mark));
    this.added();
    if (!this.connection) this.finish();
  }

  override unfinished(): Chunk {
    const { frames, notes } = this.open;
    if (frames.frameCount > 0 && this.encoded?.frameCount !== frames.frameCount) {
      const startMs = performance.now();
      this.encoded = { frameCount: frames.frameCount, block: encodeBlock(frames.build()) };
      // Very heavy frames are shown less often, so that showing them takes at most a fifth of the hub's time.
      this.nextPublishMs = Math.max(this.nextPublishMs, startMs + 5 * (performance.now() - startMs));
    }
    return { notes, block: this.encoded?.block };
  }

  settle(): string | undefined {
    this.closeChunk();
    return this.store.path;
  }

  /** Completes the file. A reconnect can still add to it. */
  finish(): void {
    this.closeChunk();
    this.store.finish();
  }

  dispose(): void {
    clearTimeout(this.chunkTimer);
    clearTimeout(this.publishTimer);
  }

  private beginFrame(time: number): void {
    // The level and the declarations get a chunk of their own, so that damage to frames never takes them along.
    if (this.frameCount++ === 0) this.closeChunk();
    this.time = time;
  }

  private added(): void {
    if (this.open.full) this.closeChunk();
    else this.chunkTimer ??= setTimeout(() => this.closeChunk(), CHUNK_MS);
    this.publishTimer ??= setTimeout(
      () => {
        this.publishTimer = undefined;
        this.nextPublishMs = performance.now() + PUBLISH_MS;
        this.emit('data');
      },
      Math.max(0, this.nextPublishMs - performance.now()),
    );
  }

  private closeChunk(): void {
    clearTimeout(this.chunkTimer);
    this.chunkTimer = undefined;
    if (this.open.empty) return;
    const chunk = this.open.close();
    this.open = new OpenChunk();
    this.encoded = undefined;
    this.store.append(chunk, chunk.time);
    this.emit('recorded');
    this.emit('data');
  }
}
