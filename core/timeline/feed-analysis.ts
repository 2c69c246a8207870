import type { Frame } from '../../protocol/frame';
import type { Note } from '../../protocol/messages';
import { Analyzer } from '../analysis/analyzer';
import type { AnalysisConfig } from '../analysis/config';
import type { AnalysisResult } from '../analysis/finding';
import { isAnalysed } from '../analysis/tables';
import { decodeBlock } from '../block/codec';
import { interleave } from '../recording/order';

/** Gives an analyzer what a hub's feed sends, in the order in which reading the recording would. */
export class FeedAnalysis {
  private readonly analyzer: Analyzer;
  /** Notes come ahead of their chunk's frames, and wait here until the frames before them have been seen. */
  private readonly waiting: Note[] = [];
  /** How many frames of the open chunk have been seen. */
  private seen = 0;

  constructor(config: AnalysisConfig) {
    this.analyzer = new Analyzer(config);
  }

  addNote(note: Note): void {
    this.waiting.push(note);
  }

  /** `bytes` is empty for a chunk that held only notes. */
  addBlock(bytes: Uint8Array, open: boolean): void {
    const block = bytes.length > 0 ? decodeBlock(bytes, isAnalysed) : undefined;
    const frames: Frame[] = [];
    while (block && this.seen < block.frameCount) frames.push(block.frame(this.seen++));
    for (const message of interleave(this.waiting, frames)) this.analyzer.push(message);
    if (open) return;
    this.seen = 0;
    for (const note of this.waiting.splice(0)) this.analyzer.push(note);
  }

  result(): AnalysisResult {
    return this.analyzer.finish();
  }
}
