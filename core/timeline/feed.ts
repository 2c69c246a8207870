import { messageOf } from '../../protocol/errors';
import type { MeshMessage, Note } from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';
import { scale } from '../math/vector';
import type { PackedMesh } from '../model/meshes';
import { unpack } from '../pack';
import { parseNotes } from '../recording/notes';
import { SpaceConverter } from '../space';
import type { FeedMessage } from '../viewer-protocol';
import { pageAgain } from './digest';
import type { Page } from './page';

/** A message of a feed, with the slow work done. */
export type Prepared =
  | Exclude<FeedMessage, { notes: unknown } | { chunk: unknown }>
  | { notes: (Exclude<Note, MeshMessage> | PackedMesh)[] }
  | { chunk: number; page?: Page };

/** The part of reading a feed that is done off the UI thread: parsing notes, and making a page's detail. */
export function createPreparer(): (bytes: Uint8Array) => Prepared {
  let space = new SpaceConverter(DEFAULT_SPACE);

  function prepareNote(text: string): Extract<Prepared, { notes: unknown }>['notes'] {
    try {
      return parseNotes([text]).map((note) => {
        if (note.type === 'hello') space = new SpaceConverter(note.space);
        if (note.type !== 'mesh') return note;
        const { positions, indices } = note;
        return {
          ...note,
          positions: new Float64Array(positions),
          indices: indices && new Uint32Array(indices),
          box: boxAround(positions),
        };
      });
    } catch (error) {
      return [{ type: 'incomplete', why: `a note could not be read: ${messageOf(error)}` }];
    }
  }

  return (bytes) => {
    const message = unpack<FeedMessage>(bytes);
    if ('notes' in message) return { notes: message.notes.flatMap(prepareNote) };
    if (!('chunk' in message)) return message;
    const { chunk, block, before } = message;
    // A copy, so that the page does not hold on to the whole message.
    return { chunk, page: block && pageAgain(chunk, block.slice(), before, space) };
  };
}

function boxAround(positions: number[]): PackedMesh['box'] {
  const [min, max] = [1, -1].map((sign) => scale([1, 1, 1], sign * Number.POSITIVE_INFINITY));
  for (let i = 0; i < positions.length; i++) {
    min[i % 3] = Math.min(min[i % 3], positions[i]);
    max[i % 3] = Math.max(max[i % 3], positions[i]);
  }
  return { min, max };
}
