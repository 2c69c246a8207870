import type { Turn } from '../../protocol/tape/format';

/** A script may come this many of the game's frames ahead of its turn. Code that comes earlier is taken for other code. */
const FRAMES_AHEAD = 60;

/** Finds the turn of code that comes through no door, by the first thing that it does. */
export class Scripts {
  private readonly claimed = new Set<number>();

  constructor(private readonly turns: Turn[]) {}

  /** The place of the first such turn from `at` on, if there is one. */
  claim(sign: string, at: number): number | undefined {
    for (let place = at, frames = 0; place < this.turns.length && frames <= FRAMES_AHEAD; place++) {
      const { cause } = this.turns[place];
      if (cause.kind === 'tick' && cause.hasCallbacks) frames++;
      if (cause.kind !== 'script' || cause.sign !== sign || this.claimed.has(place)) continue;
      this.claimed.add(place);
      return place;
    }
    return undefined;
  }

  hasRun(place: number): boolean {
    return this.claimed.has(place);
  }
}
