import type { Frame } from '../../protocol/frame';
import type { Note } from '../../protocol/messages';
import type { Block } from '../block/block';
import { BlockBuilder } from '../block/builder';
import { encodeBlock } from '../block/codec';
import type { Chunk } from './format';
import { noteToJson } from './notes';

/** A level comes as many notes. Closing a chunk at this size keeps each chunk quick to read, and cheap to lose. */
const NOTES_BYTES = 1 << 20;

/** Cuts a run into chunks. `onChunk` gets each one, with its frames as they were before they were coded. */
export class Chunker {
  /** Those of the chunk that is being filled. */
  notes: string[] = [];
  private frames = new BlockBuilder();
  private notesBytes = 0;
  private hasHadFrames = false;

  constructor(private readonly onChunk: (chunk: Chunk, frames: Block | undefined) => void) {}

  addNote(note: Note): void {
    // A chunk's notes come ahead of its frames, and only its time could put this one back in its place.
    if (note.type === 'mesh' && note.time === undefined && this.frames.frameCount > 0) this.close();
    const json = noteToJson(note);
    this.notes.push(json);
    this.notesBytes += json.length;
    if (this.notesBytes >= NOTES_BYTES) this.close();
  }

  addFrame(frame: Frame): void {
    this.withFrame((frames) => frames.addFrame(frame));
  }

  copyFrame(block: Block, index: number, dropped?: number): void {
    this.withFrame((frames) => frames.copyFrame(block, index, dropped));
  }

  /** The open chunk's frames after the first `skipped`, if it has any. */
  framesAfter(skipped: number): Block | undefined {
    if (this.frames.frameCount <= skipped) return undefined;
    const [all, rest] = [this.frames.build(), new BlockBuilder()];
    for (let i = skipped; i < all.frameCount; i++) rest.copyFrame(all, i);
    return rest.build();
  }

  close(): void {
    const { notes } = this;
    const frames = this.frames.frameCount > 0 ? this.frames.build() : undefined;
    if (notes.length === 0 && !frames) return;
    this.notes = [];
    this.notesBytes = 0;
    this.frames = new BlockBuilder();
    this.onChunk({ notes, block: frames && encodeBlock(frames) }, frames);
  }

  private withFrame(add: (frames: BlockBuilder) => void): void {
    // The level and the declarations get a chunk of their own, so that damage to frames never takes them along.
    if (!this.hasHadFrames) this.close();
    this.hasHadFrames = true;
    add(this.frames);
    if (this.frames.full) this.close();
  }
}
