import { isPicture, parseNotes } from '../../core/recording/notes';
import type { PictureMessage } from '../../protocol/messages';
import type { Run } from './run';

/** Stills are at most five seconds apart, and a chunk holds about one. */
const CHUNKS_BACK = 8;
/** A still is coded after its frame has gone, and so may be in a later chunk. */
const CHUNKS_AHEAD = 2;

/** The still that is nearest to a time, looked for around the chunk that has that frame. */
export function pictureNear(run: Run, chunk: number, time: number): PictureMessage | undefined {
  const { store } = run;
  let best: PictureMessage | undefined;
  for (let index = Math.min(store.count, chunk + CHUNKS_AHEAD); index >= Math.max(0, chunk - CHUNKS_BACK); index--) {
    const texts = index === store.count ? run.openNotes() : run.read(index).notes;
    const pictures = parseNotes(texts.filter(isPicture)) as PictureMessage[];
    for (const picture of pictures)
      if (!best || Math.abs(picture.time - time) < Math.abs(best.time - time)) best = picture;
    if (pictures.some((picture) => picture.time <= time)) break;
  }
  return best;
}
