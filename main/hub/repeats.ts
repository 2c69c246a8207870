import { createHash } from 'node:crypto';
import { noteToJson } from '../../core/recording/open-chunk';
import type { Note } from '../../protocol/messages';

const MAX_REMEMBERED_NOTES = 100_000;

/** Tells the notes that a run already has: a game sends all its declarations again when it reconnects. */
export class Repeats {
  /** For each declaration, a digest of each of its parts. */
  private readonly declared = new Map<string, string[]>();
  /** The meshes in parts that have begun on this connection. */
  private readonly begun = new Set<string>();

  reconnected(): void {
    this.begun.clear();
  }

  /** Whether the note says nothing new. It is remembered either way. */
  has(note: Note): boolean {
    // After a change, the same declaration means that the game has put the value back.
    if (note.type === 'tuned') this.declared.delete(`tunable ${note.path}`);
    const key = keyOf(note);
    if (key === undefined) return false;
    if (this.declared.size >= MAX_REMEMBERED_NOTES) {
      this.declared.clear();
      this.begun.clear();
    }
    const part = note.type === 'mesh' ? note.part : undefined;
    // A new version of a mesh can start as the old one did, and differ in a later part.
    if (part === 0 && this.begun.has(key)) this.declared.delete(key);
    if (part === 0) this.begun.add(key);
    const digest = createHash('sha1').update(noteToJson(note)).digest('base64');
    const parts = this.declared.get(key) ?? [];
    if (parts[part ?? 0] === digest) return true;
    if (!part) parts.length = 0;
    parts[part ?? 0] = digest;
    this.declared.set(key, parts);
    return false;
  }
}

/** What a note declares. One with no key is an event, which may well happen twice. */
function keyOf(note: Note): string | undefined {
  if (note.type === 'tuned') return undefined;
  if (note.type === 'mark') return note.id === undefined ? undefined : `mark ${note.id}`;
  if (note.type === 'warning') return `warning ${note.text}`;
  if (note.type === 'tunable') return `tunable ${note.path}`;
  return note.type === 'bounds' ? note.type : `${note.type} ${note.name}`;
}
