import type { Note } from '../../protocol/messages';
import { Analyzer } from '../analysis/analyzer';
import type { AnalysisConfig } from '../analysis/config';
import type { AnalysisResult } from '../analysis/finding';
import { decodeBlock } from '../block/codec';

/** Gives an analyzer what a hub's feed sends, in the order in which reading the recording would. */
export class FeedAnalysis {
  private readonly analyzer: Analyzer;
  /** Notes come ahead of their chunk's frames, and wait here until the frames before them have been seen. */
  private readonly waiting: Note[] = [];
  /** How many frames of the open chunk have been seen. */
  private seen = 0;
  private frameNumber: number | undefined;

  constructor(config: AnalysisConfig) {
    this.analyzer = new Analyzer(config);
  }

  addNote(note: Note): void {
    if (note.type !== 'mark') this.waiting.push(note);
  }

  addBlock(bytes: Uint8Array, open: boolean): void {
    const block = decodeBlock(bytes);
    for (let i = this.seen; i < block.frameCount; i++) {
      const frame = block.frame(i);
      // Frames lost to a damaged chunk are only known by their numbers.
      const missing = Number(frame.frame) - Number(this.frameNumber) - 1;
      if (i === 0 && missing > 0) frame.dropped ??= missing;
      this.frameNumber = frame.frame;
      const due = this.waiting.findIndex((note) => 'time' in note && Number(note.time) >= frame.time);
      for (const note of this.waiting.splice(0, due < 0 ? this.waiting.length : due)) this.analyzer.push(note);
      this.analyzer.push(frame);
    }
    this.seen = open ? block.frameCount : 0;
  }

  result(): AnalysisResult {
    return this.analyzer.finish();
  }
}
