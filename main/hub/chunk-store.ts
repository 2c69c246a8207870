import { closeSync, ftruncateSync, openSync, readSync, writeFileSync } from 'node:fs';
import { unpackChunk } from '../../core/recording/chunk';
import type { Chunk, Place, Zstd } from '../../core/recording/format';
import { RecordingWriter } from '../../core/recording/writer';
import { messageOf } from '../../protocol/errors';
import type { Hello } from '../../protocol/messages';
import { systemReason } from '../files/disk-file';

/** What is kept in memory for viewers once the disk has failed: about half an hour of a usual game. */
const MAX_MEMORY_BYTES = 64 * 2 ** 20;

/** A run's finished chunks. They are read back from its recording, so a run of any length costs no memory. */
export class ChunkStore {
  path: string | undefined;
  /** A place in the file, a chunk that is in no file, or one that had to be let go. */
  protected readonly entries: (Place | Chunk | undefined)[] = [];
  private memoryBytes = 0;
  private oldestInMemory = 0;

  constructor(readonly zstd: Zstd) {}

  get count(): number {
    return this.entries.length;
  }

  addPlace(place: Place): void {
    this.entries.push(place);
  }

  addToMemory(chunk: Chunk): void {
    this.entries.push(chunk);
    this.memoryBytes += sizeOf(chunk);
    while (this.memoryBytes > MAX_MEMORY_BYTES && this.oldestInMemory < this.count - 1) {
      const entry = this.entries[this.oldestInMemory++];
      if (!entry || !('notes' in entry) || !entry.block) continue;
      // Notes stay, since a viewer that comes later still needs the level.
      this.entries[this.oldestInMemory - 1] = entry.notes.length > 0 ? { notes: entry.notes } : undefined;
      this.memoryBytes -= sizeOf(entry);
    }
  }

  /** Nothing, if the file has since been removed or damaged. */
  read(index: number): Chunk | undefined {
    const entry = this.entries[index];
    if (!entry || 'notes' in entry) return entry;
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.path as string, 'r');
      const record = new Uint8Array(entry.length);
      readSync(descriptor, record, 0, entry.length, entry.offset);
      return unpackChunk(record, this.zstd);
    } catch {
      return undefined;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}

function sizeOf({ block }: Chunk): number {
  return block?.length ?? 0;
}

/** A store that writes its own recording. Each chunk reaches the system at once, so a killed hub loses none. */
export class RecordingStore extends ChunkStore {
  /** Why the recording stopped. The run goes on in memory. */
  failure: string | undefined;
  private readonly writer = new RecordingWriter(this.zstd);
  private descriptor: number | undefined;
  /** Where the summary of a finished file begins, which is where a reconnect goes on. */
  private dataEnd = 0;

  constructor(
    zstd: Zstd,
    private readonly hello: Hello,
    private readonly choosePath: () => string,
    private readonly onFailure: (text: string) => void,
  ) {
    super(zstd);
  }

  get bytes(): number {
    return this.writer.length;
  }

  append(chunk: Chunk, time: number): void {
    const place = this.attempt(() => {
      const descriptor = this.open();
      const offset = this.writer.length;
      const { bytes, recordLength } = this.writer.chunk(chunk, time);
      writeFileSync(descriptor, bytes);
      return { offset, length: recordLength };
    });
    if (place) this.addPlace(place);
    else this.addToMemory(chunk);
  }

  /** Makes the file complete. Another `append` opens it again. */
  finish(): void {
    const { descriptor } = this;
    if (descriptor === undefined) return;
    this.dataEnd = this.writer.length;
    this.attempt(() => this.writer.finish().map((bytes) => writeFileSync(descriptor, bytes)));
    this.release();
  }

  stop(reason: string): void {
    this.finish();
    this.fail(reason);
  }

  private open(): number {
    if (this.descriptor !== undefined) return this.descriptor;
    if (this.path === undefined) {
      this.path = this.choosePath();
      this.descriptor = openSync(this.path, 'w');
      writeFileSync(this.descriptor, this.writer.start(this.hello));
      return this.descriptor;
    }
    // Windows cannot truncate through a descriptor that appends.
    const existing = openSync(this.path, 'r+');
    try {
      ftruncateSync(existing, this.dataEnd);
    } finally {
      closeSync(existing);
    }
    this.writer.length = this.dataEnd;
    this.descriptor = openSync(this.path, 'a');
    return this.descriptor;
  }

  private attempt<T>(write: () => T): T | undefined {
    if (this.failure) return undefined;
    try {
      return write();
    } catch (error) {
      this.release();
      this.fail(`cannot write ${this.path ?? 'the recording'}: ${systemReason(error) ?? messageOf(error)}`);
      return undefined;
    }
  }

  private fail(reason: string): void {
    if (this.failure) return;
    this.failure = `Recording stopped: ${reason}. Live debugging goes on.`;
    this.onFailure(this.failure);
  }

  private release(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
