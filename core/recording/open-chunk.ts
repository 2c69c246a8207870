import { toJson } from '../../protocol/json';
import type { Note } from '../../protocol/messages';
import { BlockBuilder } from '../block/builder';
import { encodeBlock } from '../block/codec';
import type { Chunk } from './format';

/** A level comes as many notes. Closing a chunk at this size keeps each chunk quick to read, and cheap to lose. */
const NOTES_BYTES = 1 << 20;

export function noteToJson(note: Note): string {
  // A mesh is known to be finite, and is much quicker to write with no check of each number.
  return note.type === 'mesh' ? JSON.stringify(note) : toJson(note);
}

/** The chunk that is being filled. */
export class OpenChunk {
  readonly notes: string[] = [];
  readonly frames = new BlockBuilder();
  private notesBytes = 0;

  get empty(): boolean {
    return this.notes.length === 0 && this.frames.frameCount === 0;
  }

  get full(): boolean {
    return this.notesBytes >= NOTES_BYTES || this.frames.full;
  }

  addNote(json: string): void {
    this.notes.push(json);
    this.notesBytes += json.length;
  }

  /** `time` is that of its first frame, or 0 with none. */
  close(): Chunk & { time: number } {
    if (this.frames.frameCount === 0) return { notes: this.notes, time: 0 };
    const block = this.frames.build();
    return { notes: this.notes, block: encodeBlock(block), time: block.time(0) };
  }
}
