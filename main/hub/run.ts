import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Chunk } from '../../core/recording/format';
import { noteToJson } from '../../core/recording/notes';
import type { RunInfo } from '../../core/viewer-protocol';
import type { Hello, MarkMessage } from '../../protocol/messages';
import type { Conversion } from '../files/convert';
import type { ChunkStore } from './chunk-store';
import { type IndexedRun, Indexing, type RunServices } from './indexing';
import type { PassSource, Seen } from './pass';

/** The latest few say enough. */
const ALERTS_SHOWN = 5;

/**
 * One run of a game, live or from a file. It emits `data` when there is more to send to viewers, `change` when its
 * `info` is different, `alert` with a text, `loaded` when it stops loading, and `marked` when it is bookmarked.
 */
export abstract class Run extends EventEmitter implements IndexedRun {
  readonly id = randomUUID();
  readonly startedAt = Date.now();
  readonly indexing: Indexing;
  abstract readonly store: ChunkStore;
  loading = false;
  /** How many viewers are reading it. */
  readers = 0;
  private readonly alerts = new Set<string>();

  constructor(
    readonly hello: Hello,
    readonly services: RunServices,
  ) {
    super();
    this.setMaxListeners(0);
    this.indexing = new Indexing(this, services, () => this.emit('data'));
  }

  info(): RunInfo {
    const { id, startedAt, hello, store } = this;
    const nothing = { capabilities: [], warnings: [], connected: false };
    const alerts = [...this.alerts].slice(-ALERTS_SHOWN);
    return {
      ...nothing,
      id,
      startedAt,
      alerts,
      name: hello.name,
      kind: 'game',
      hasTape: hello.capabilities?.includes('tape') === true,
      chunks: store.count,
      path: store.path,
    };
  }

  addAlert(text: string): void {
    if (this.alerts.has(text)) return;
    this.alerts.add(text);
    this.emit('alert', text);
    this.emit('change');
  }

  /** A chunk that can no longer be read becomes a note that says so. */
  read(index: number): Chunk {
    const chunk = this.stored(index);
    if (chunk) return chunk;
    this.addAlert('A part of this run can no longer be read: its recording was changed, damaged or let go.');
    return { notes: [noteToJson({ type: 'incomplete', why: 'a part of the recording could not be read' })] };
  }

  piece(chunk: number, seen: Seen): ReturnType<PassSource['piece']> {
    if (chunk >= this.store.count) return undefined;
    const { notes, block } = this.read(chunk);
    return { chunk, notes: notes.slice(seen.notes), frames: block, closes: true };
  }

  /** Those of the chunk that is being filled. */
  openNotes(): string[] {
    return [];
  }

  dispose(): void {
    this.indexing.rest();
  }

  abstract addMark(mark: MarkMessage): Promise<void>;
  /** Puts all that it holds in its chunks. */
  abstract settle(): void;
  /** A recording of all that it holds, to convert from. It throws if there is none. */
  abstract recording(): Pick<Conversion, 'input' | 'isGrowing'>;

  protected stored(index: number): Chunk | undefined {
    return this.store.read(index);
  }

  /** There is more in its chunks. */
  protected grew(): void {
    if (this.readers > 0) void this.indexing.follow();
    this.emit('data');
  }
}
