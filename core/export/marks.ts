import type { MarkMessage } from '../../protocol/messages';

/** The bookmarks that are left after some mark messages. */
export class Marks {
  private readonly marks = new Map<string | symbol, MarkMessage>();

  apply(mark: MarkMessage): void {
    const key = mark.id ?? Symbol();
    if (mark.removed) this.marks.delete(key);
    else this.marks.set(key, mark);
  }

  list(): MarkMessage[] {
    return [...this.marks.values()].sort((a, b) => a.time - b.time);
  }
}
