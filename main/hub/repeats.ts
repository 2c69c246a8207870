import { createHash } from 'node:crypto';
import { noteToJson } from '../../core/recording/notes';
import type { Note } from '../../protocol/messages';

const MAX_REMEMBERED_NOTES = 100_000;

/**
 * Tells the notes that a run already has: a game sends them again when it reconnects. Those with a serial are told by
 * it, and the rest by what they say.
 */
export class Repeats {
  private serial = -1;
  /** For each declaration, a digest of each of its parts. */
  private readonly declared = new Map<string, string[]>();
  /** The meshes in parts that have begun on this connection. */
  private readonly begun = new Set<string>();

  reconnected(): void {
    this.begun.clear();
  }

  has(note: Note): boolean {
    if ('serial' in note) return Number(note.serial) <= this.serial;
    const key = keyOf(note);
    if (key === undefined) return false;
    const part = note.type === 'mesh' ? note.part : undefined;
    // A new version of a mesh can start as the old one did, and differ in a later part.
    if (part === 0 && this.begun.has(key)) return false;
    if (part === 0) this.begun.add(key);
    return this.declared.get(key)?.[part ?? 0] === digestOf(note);
  }

  /** For a note that the run has taken. One that was refused is no repeat when it comes again. */
  add(note: Note): void {
    if ('serial' in note) this.serial = Number(note.serial);
    // After a change, the same declaration means that the game has put the value back.
    if (note.type === 'tuned') this.declared.delete(`tunable ${note.path}`);
    const key = keyOf(note);
    if (key === undefined || 'serial' in note) return;
    if (this.declared.size >= MAX_REMEMBERED_NOTES) {
      this.declared.clear();
      this.begun.clear();
    }
    const part = (note.type === 'mesh' && note.part) || 0;
    const parts = (part > 0 && this.declared.get(key)) || [];
    parts[part] = digestOf(note);
    this.declared.set(key, parts);
  }
}

function digestOf(note: Note): string {
  return createHash('sha1').update(noteToJson(note)).digest('base64');
}

/** What a note declares. One with no key is an event, which may well happen twice. */
function keyOf(note: Note): string | undefined {
  if (note.type === 'tuned' || note.type === 'picture' || note.type === 'tape') return undefined;
  if (note.type === 'mark') return note.id === undefined ? undefined : `mark ${note.id}`;
  if (note.type === 'warning') return `warning ${note.text}`;
  if (note.type === 'incomplete') return `incomplete ${note.why}`;
  if (note.type === 'tunable') return `tunable ${note.path}`;
  return note.type === 'bounds' ? note.type : `${note.type} ${note.name}`;
}
