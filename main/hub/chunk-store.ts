import { closeSync, openSync, readSync } from 'node:fs';
import { unpackChunk } from '../../core/recording/chunk';
import type { Chunk, Codecs, Place } from '../../core/recording/format';

/** What is kept in memory for viewers once the disk has failed: about half an hour of a usual game. */
const MAX_MEMORY_BYTES = 64 * 2 ** 20;

/** A run's finished chunks. They are read back from its recording, so a run of any length costs no memory. */
export class ChunkStore {
  path: string | undefined;
  /** A place in the file, a chunk that is in no file, or one that had to be let go. */
  private readonly entries: (Place | Chunk | undefined)[] = [];
  private memoryBytes = 0;
  private oldestInMemory = 0;

  constructor(readonly codecs: Codecs) {}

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

  hasNotes(index: number): boolean {
    const entry = this.entries[index];
    return entry !== undefined && ('notes' in entry ? entry.notes.length > 0 : entry.hasNotes);
  }

  /** Nothing, if the file has since been removed or damaged. */
  read(index: number): Chunk | undefined {
    const entry = this.entries[index];
    if (!entry || 'notes' in entry) return entry;
    try {
      const record = new Uint8Array(entry.length);
      this.withFile((descriptor) => readSync(descriptor, record, 0, entry.length, entry.offset));
      return unpackChunk(record, this.codecs);
    } catch {
      return undefined;
    }
  }

  protected withFile(use: (descriptor: number) => void, flags = 'r'): void {
    const descriptor = openSync(this.path as string, flags);
    try {
      use(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }
}

function sizeOf({ block }: Chunk): number {
  return block?.length ?? 0;
}
