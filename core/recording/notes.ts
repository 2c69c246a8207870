import { toJson } from '../../protocol/json';
import type { Note } from '../../protocol/messages';
import { isLogMessage, parseMessage } from '../../protocol/parse';

export function noteToJson(note: Note): string {
  if (note.type === 'picture') return JSON.stringify({ type: note.type, time: note.time, jpeg: note.jpeg });
  // A mesh is known to be finite, and is much quicker to write with no check of each number.
  return note.type === 'mesh' ? JSON.stringify(note) : toJson(note);
}

/** Those of a kind that this version does not know are left out. */
export function parseNotes(texts: string[]): Note[] {
  return texts.map(parseMessage).filter((note): note is Note => !!note && isLogMessage(note) && note.type !== 'frame');
}

/** Pictures are most of the notes of a run that has them, and are only read where one is shown. */
export function isPicture(text: string): boolean {
  return text.startsWith('{"type":"picture"');
}

export function hasNotes(texts: string[]): boolean {
  return !texts.every(isPicture);
}
