import { toJson } from '../../protocol/json';
import type { Note } from '../../protocol/messages';
import { isLogMessage, parseMessage } from '../../protocol/parse';

export function noteToJson(note: Note): string {
  if (note.type === 'picture') return JSON.stringify({ type: note.type, time: note.time, jpeg: note.jpeg });
  if (note.type === 'tape') {
    const { type, version, at, text, full } = note;
    return JSON.stringify({ type, version, at, text, full });
  }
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

export function isTape(text: string): boolean {
  return text.startsWith('{"type":"tape"');
}

/** Whether it says something of the run's state. Pictures and the tape do not, and are passed over unread. */
export function isOfState(text: string): boolean {
  return !isPicture(text) && !isTape(text);
}

export function hasNotes(texts: string[]): boolean {
  return texts.some(isOfState);
}
