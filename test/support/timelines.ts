import { BlockBuilder } from '../../core/block/builder';
import { encodeBlock } from '../../core/block/codec';
import { Indexer } from '../../core/index/indexer';
import { noteToJson } from '../../core/recording/notes';
import { type Page, withFrames } from '../../core/timeline/page';
import { Timeline } from '../../core/timeline/timeline';
import type { Frame } from '../../protocol/frame';
import type { Note } from '../../protocol/messages';

export function blockOf(frames: Frame[]) {
  const builder = new BlockBuilder();
  for (const frame of frames) builder.addFrame(frame);
  return builder.build();
}

/** The pages that a hub makes of some frames. When `live`, each first comes open, with half of its frames. */
export function pagesOf(frames: Frame[], size: number, live = false, notes: Note[] = []) {
  const indexer = new Indexer({});
  const pages: Page[] = [];
  let unsent = notes.map(noteToJson);
  for (let chunk = 0; chunk * size < frames.length; chunk++) {
    for (const open of live ? [true, false] : [false]) {
      const block = blockOf(frames.slice(chunk * size, Math.ceil((chunk + (open ? 0.5 : 1)) * size)));
      const page = indexer.add({ chunk, notes: unsent, frames: block.plain(), closes: !open }) as Page;
      unsent = [];
      pages.push(withFrames(page, open ? block.plain() : encodeBlock(block)));
    }
  }
  return pages;
}

export function timelineOf(frames: Frame[], size = 60, notes: Note[] = []) {
  const timeline = new Timeline();
  timeline.receive({ notes: notes as never });
  for (const page of pagesOf(frames, size, false, notes)) timeline.add(page);
  return timeline;
}
