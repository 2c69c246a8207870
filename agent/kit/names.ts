/** A viewer keeps something for each name that it has ever seen, so names are used again. */
const MAX_NAMES = 10_000;

/** Gives out `rock`, `rock 2`, `rock 3` and so on. */
export class Names {
  private readonly counts = new Map<string, number>();
  /** Of every name made so far. */
  private readonly labels = new Map<string, string>();
  private readonly free = new Map<string, string[]>();

  take(wanted: string): string {
    const full = this.labels.size >= MAX_NAMES && !this.free.has(wanted);
    const label = (full ? this.free.keys().next().value : undefined) ?? wanted;
    const free = this.free.get(label);
    if (free?.length === 1) this.free.delete(label);
    return free?.pop() ?? this.make(label);
  }

  giveBack(name: string): void {
    const label = this.labels.get(name) ?? name;
    if (!this.free.get(label)?.push(name)) this.free.set(label, [name]);
  }

  private make(label: string): string {
    let count = this.counts.get(label) ?? 1;
    let name = label;
    while (this.labels.has(name)) name = `${label} ${++count}`;
    this.counts.set(label, count);
    this.labels.set(name, label);
    return name;
  }
}
