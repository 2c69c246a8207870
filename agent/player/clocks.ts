import { STEPS_PER_MS, type Turn } from '../../protocol/tape/format';

/** Changed code may read the clock more often than the tape has readings. Past this many more, it is waiting for it. */
const BUSY_READS = 16;
const CREEP_MS = 1 / STEPS_PER_MS;

/** Gives the readings of a turn back in order. */
class Readings {
  private at = 0;
  private given = 0;

  constructor(private readonly list: number[]) {}

  next(): number | undefined {
    const value = this.list[this.at];
    if (value !== undefined && ++this.given >= this.list[this.at + 1]) [this.at, this.given] = [this.at + 2, 0];
    return value;
  }
}

/** The game's clocks in a replay. Where the tape has no reading, time stands, and then creeps so that no loop hangs. */
export class ReplayClocks {
  /** How far the replay has come. */
  latestMs = 0;
  /** In the present turn, which may be that of a script that has loaded ahead of its place. */
  presentMs = 0;
  private isAhead = false;
  private nows = new Readings([]);
  private dates = new Readings([]);
  private surplus = 0;
  private creptToMs = -1;

  constructor(private epochMs: number) {}

  begin({ ms, nows, dates }: Pick<Turn, 'ms' | 'nows' | 'dates'>, isAhead = false): void {
    this.isAhead = isAhead;
    this.nows = new Readings(nows);
    this.dates = new Readings(dates);
    this.surplus = 0;
    this.presentMs = this.latestMs;
    this.reach(ms);
  }

  now(): number {
    const taped = this.nows.next();
    this.reach(taped ?? this.crept());
    // Time that has crept past the tape's must not go back to it.
    return taped === undefined ? this.presentMs : Math.max(taped, this.creptToMs);
  }

  dateNow(): number {
    const taped = this.dates.next();
    if (taped === undefined) this.reach(this.crept());
    else this.epochMs = taped - this.presentMs;
    return taped ?? Math.floor(this.epochMs + this.presentMs);
  }

  private crept(): number {
    if (++this.surplus <= BUSY_READS) return this.presentMs;
    this.creptToMs = this.presentMs + CREEP_MS;
    return this.creptToMs;
  }

  private reach(ms: number): void {
    this.presentMs = Math.max(this.presentMs, ms);
    if (!this.isAhead) this.latestMs = this.presentMs;
  }
}
