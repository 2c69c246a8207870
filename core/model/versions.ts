import { entry } from '../maps';
import { firstWhere } from '../search';

/** Game seconds. A change holds for the frames after its time, and one with no time from the start. */
export const sinceOf = ({ time }: { time?: number }): number => time ?? Number.NEGATIVE_INFINITY;

/** Named things that change over a run. Asked with no time, it gives their latest versions. */
export class Versions<T extends { time?: number }> {
  private readonly byName = new Map<string, T[]>();

  constructor(private readonly keepsPast: boolean) {}

  get size(): number {
    return this.byName.size;
  }

  add(name: string, version: T): void {
    const versions = entry(this.byName, name, () => []);
    const since = sinceOf(version);
    const after = firstWhere(versions.length, (i) => sinceOf(versions[i]) > since);
    // No frame ever had a version that was replaced at its own time.
    if (after > 0 && sinceOf(versions[after - 1]) === since) versions[after - 1] = version;
    else versions.splice(after, 0, version);
    if (!this.keepsPast) versions.splice(0, versions.length - 1);
  }

  get(name: string, time = Number.POSITIVE_INFINITY): T | undefined {
    const versions = this.byName.get(name);
    return versions?.[firstWhere(versions.length, (i) => sinceOf(versions[i]) >= time) - 1];
  }

  /** In the order in which their names first came. */
  values(time?: number): T[] {
    return this.keys().flatMap((name) => this.get(name, time) ?? []);
  }

  keys(): string[] {
    return [...this.byName.keys()];
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  forget(name: string): void {
    this.byName.delete(name);
  }
}

/** About 512 MB. A game that sends its terrain again in every frame must not fill the memory. */
const MAX_PAST_NUMBERS = 2 ** 26;

/** Bounds the geometry that has been replaced. What is let go is drawn as nothing, and never as another version. */
export class Past {
  hasLetGo = false;
  private readonly kept = new Set<{ numbers: number; letGo(): void }>();
  private numbers = 0;

  constructor(private readonly maxNumbers = MAX_PAST_NUMBERS) {}

  keep(numbers: number, letGo: () => void): void {
    this.kept.add({ numbers, letGo });
    this.numbers += numbers;
    for (const oldest of this.kept) {
      if (this.numbers <= this.maxNumbers) return;
      this.kept.delete(oldest);
      this.numbers -= oldest.numbers;
      oldest.letGo();
      this.hasLetGo = true;
    }
  }
}
