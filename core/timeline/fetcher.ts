/** More at once would only make the cursor wait behind them. */
const MAX_ASKED = 4;

/** Decides which chunks to ask the hub for: those at the cursor, then those of plots, then those that may be next. */
export class Fetcher {
  private readonly asked = new Set<number>();
  /** The latest wish comes first, since a cursor that has moved on no longer needs the earlier ones. */
  private readonly urgent: number[] = [];
  private readonly wanted = new Set<number>();
  private readonly gone = new Set<number>();

  /** `likely` gives chunks that lack their detail, and that are worth having while nothing else is asked for. */
  constructor(
    private readonly ask: (chunk: number) => void,
    private readonly likely: () => Iterable<number>,
  ) {}

  want(chunk: number, urgently: boolean): void {
    if (this.gone.has(chunk)) return;
    this.wanted.add(chunk);
    if (urgently && !this.asked.has(chunk) && this.urgent.at(-1) !== chunk) this.urgent.push(chunk);
    this.askMore();
  }

  /** Gives whether anything was waiting for it. */
  answered(chunk: number, isGone: boolean): boolean {
    if (isGone) this.gone.add(chunk);
    this.asked.delete(chunk);
    const wasWanted = this.wanted.delete(chunk);
    this.askMore();
    return wasWanted;
  }

  askMore(): void {
    const { asked, urgent, wanted } = this;
    const askFor = (chunks: Iterable<number>, most: number): void => {
      for (const chunk of asked.size < most ? chunks : []) {
        if (asked.has(chunk) || this.gone.has(chunk)) continue;
        asked.add(chunk);
        this.ask(chunk);
        if (asked.size >= most) return;
      }
    };
    while (urgent.length > 0 && asked.size < MAX_ASKED)
      askFor(
        urgent.splice(-1).filter((chunk) => wanted.has(chunk)),
        MAX_ASKED,
      );
    askFor(wanted, MAX_ASKED);
    if (asked.size === 0) askFor(this.likely(), 1);
  }
}
