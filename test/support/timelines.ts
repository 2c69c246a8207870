import { BlockBuilder } from '../../core/block/builder';
import { encodeBlock } from '../../core/block/codec';
import { SpaceConverter } from '../../core/space';
import { digest, NO_CARRY } from '../../core/timeline/digest';
import type { Page } from '../../core/timeline/page';
import { Timeline } from '../../core/timeline/timeline';
import type { Frame } from '../../protocol/frame';
import { DEFAULT_SPACE } from '../../protocol/space';

/** The pages that a viewer makes of some frames. When `live`, each first comes open, with half of its frames. */
export function pagesOf(frames: Frame[], size: number, live = false) {
  const space = new SpaceConverter(DEFAULT_SPACE);
  const pages: Page[] = [];
  let carry = NO_CARRY;
  for (let chunk = 0; chunk * size < frames.length; chunk++) {
    for (const open of live ? [true, false] : [false]) {
      const builder = new BlockBuilder();
      for (const frame of frames.slice(chunk * size, Math.ceil((chunk + (open ? 0.5 : 1)) * size)))
        builder.addFrame(frame);
      const digested = digest(encodeBlock(builder.build()), chunk, open, space, carry);
      pages.push(digested.page);
      if (!open) carry = digested.carry;
    }
  }
  return pages;
}

export function timelineOf(frames: Frame[], size = 60) {
  const timeline = new Timeline();
  for (const page of pagesOf(frames, size)) timeline.add(page);
  return timeline;
}
