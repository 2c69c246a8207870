import { toJson } from '../protocol/json';
import type { Note } from '../protocol/messages';

/** Called when a hub needs the messages, so that a large mesh costs nothing until then. */
export type Declaration = () => Iterable<Note>;

/** What every hub must be told, however late it comes: the latest of each mesh, tunable, unit and so on. */
export class Declarations {
  private readonly latest = new Map<string, Declaration>();
  private unsent = new Set<string>();
  private sending: Iterator<Note> | undefined;

  set(key: string, declaration: Declaration): void {
    this.latest.set(key, declaration);
    this.unsent.add(key);
  }

  hasRoomFor(key: string, limit: number): boolean {
    return this.latest.has(key) || this.latest.size < limit;
  }

  rewind(): void {
    this.unsent = new Set(this.latest.keys());
    this.sending = undefined;
  }

  take(): string | undefined {
    for (;;) {
      const step = this.sending?.next();
      if (step && !step.done) return serialize(step.value);
      this.sending = undefined;
      if (this.unsent.size === 0) return undefined;
      const [key] = this.unsent;
      this.unsent.delete(key);
      this.sending = this.latest.get(key)?.()[Symbol.iterator]();
    }
  }

  all(): string[] {
    return [...this.latest.values()].flatMap((declaration) => [...declaration()].map(serialize));
  }
}

/** A mesh is known to be finite, and is much quicker to write with no check of each number. */
function serialize(note: Note): string {
  return note.type === 'mesh' ? JSON.stringify(note) : toJson(note);
}
