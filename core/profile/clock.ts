/** The steps in which browsers' clocks move, in milliseconds: with and without cross-origin isolation. */
const KNOWN_TICKS_MS = [1, 0.1, 0.02, 0.005];
/** Fewer than this could all fall on a tick by chance. */
const MIN_READINGS = 12;
const MAX_READINGS = 4000;
/** A reading is a difference of two doubles, stored in 32 bits. */
const TOLERANCE_TICKS = 0.02;

/** Tells a clock's resolution from the times that were measured with it, so that it works on any log. */
export class ClockGauge {
  private readings = 0;
  private readonly onTick = KNOWN_TICKS_MS.map(() => true);

  add(milliseconds: number): void {
    if (!(milliseconds > 0) || this.readings >= MAX_READINGS) return;
    this.readings++;
    for (const [i, tick] of KNOWN_TICKS_MS.entries()) {
      const ticks = milliseconds / tick;
      this.onTick[i] &&= ticks > 0.5 && Math.abs(ticks - Math.round(ticks)) < TOLERANCE_TICKS;
    }
  }

  /** 0 for a clock finer than any known tick, and nothing while there is too little to tell. */
  get resolutionMs(): number | undefined {
    return this.readings < MIN_READINGS ? undefined : (KNOWN_TICKS_MS[this.onTick.indexOf(true)] ?? 0);
  }
}
