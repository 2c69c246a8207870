import { entry } from '../../../core/maps';
import { toJson } from '../../../protocol/json';

/** What the window, a game or a run remembers. What is saved outlasts a reload of the page, in this tab alone. */

const STORAGE_KEY = 'camscope memory 1';

export class Memory {
  private readonly parts = new Map<string, { value: unknown; save?(): unknown }>();

  constructor(private saved: Record<string, unknown> = {}) {}

  /** Makes a part when it is first needed, from what `save` last gave, if anything. */
  part<T, Saved = never>(key: string, create: (saved?: Saved) => T, save?: (value: T) => Saved): T {
    return entry(this.parts, key, () => {
      const value = create(this.saved[key] as Saved);
      return { value, save: save && (() => save(value)) };
    }).value as T;
  }

  /** Lets go of its parts, and keeps what they save. */
  rest(): void {
    this.saved = this.toJSON();
    this.parts.clear();
  }

  toJSON(): Record<string, unknown> {
    const now = [...this.parts].flatMap(([key, { save }]) => (save ? [[key, save()]] : []));
    return { ...this.saved, ...Object.fromEntries(now) };
  }
}

const memories = new Map<string, Memory>();

export const memoryOfWindow = (): Memory => entry(memories, 'window', () => new Memory());
export const memoryOfGame = (name: string): Memory => entry(memories, `game ${name}`, () => new Memory());
export const memoryOfRun = (id: string): Memory => entry(memories, `run ${id}`, () => new Memory());

export function forgetRun(id: string): void {
  memories.delete(`run ${id}`);
}

/** Takes up what the page saved before it was reloaded, and sees to it that it is saved again. */
export function restoreMemories(): void {
  addEventListener('pagehide', () => sessionStorage.setItem(STORAGE_KEY, toJson([...memories])));
  try {
    for (const [key, saved] of JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]'))
      memories.set(key, new Memory(saved));
  } catch {
    // A browser that blocks storage starts afresh.
  }
}
