import { toJson } from '../../protocol/json';
import type { Note } from '../../protocol/messages';
import { isLogMessage, parseMessage } from '../../protocol/parse';

export function noteToJson(note: Note): string {
  // A mesh is known to be finite, and is much quicker to write with no check of each number.
  return note.type === 'mesh' ? JSON.stringify(note) : toJson(note);
}

/** Those of a kind that this version does not know are left out. */
export function parseNotes(texts: string[]): Note[] {
  return texts.map(parseMessage).filter((note): note is Note => !!note && isLogMessage(note) && note.type !== 'frame');
}
