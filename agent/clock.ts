import { RUNNING, type TimeControl } from '../protocol/messages';

/** Decides, for each tick of the game, whether it updates and with which dt. */
export class Clock {
  control: TimeControl = RUNNING;
  /** Game seconds: the sum of the valid steps so far. */
  time = 0;
  /** The step of the present update. */
  dt = 0;
  /** The present update follows ticks that a pause withheld, or is a step. */
  held = false;
  private normalDt = 1 / 60;
  private steps = 0;
  /** Parts of an update earned while running fewer of them. */
  private earned = 0;
  private withheld = false;

  /** Pausing and resuming both drop the steps that are left. */
  set({ paused, scale = this.control.scale, slow = this.control.slow }: Partial<TimeControl>): void {
    this.control = { paused: paused ?? this.control.paused, scale: scale > 0 ? scale : 1, slow };
    if (paused !== undefined) this.steps = 0;
  }

  step(count: number): void {
    this.control = { ...this.control, paused: true };
    this.steps += count;
  }

  /** Whether this tick updates. If so, `dt` and `time` are those of the update. */
  tick(deltaSeconds: number): boolean {
    const { paused, scale, slow } = this.control;
    if (paused) {
      this.withheld = true;
      if (!(this.steps > 0)) return false;
      this.steps--;
      this.dt = this.normalDt;
    } else {
      if (deltaSeconds > 0 && deltaSeconds < Number.POSITIVE_INFINITY) this.normalDt = deltaSeconds;
      if (slow === 'updates' && scale < 1) {
        this.earned += scale;
        // Ten tenths add up to a hair under 1.
        if (this.earned < 1 - 1e-9) return false;
        this.earned -= 1;
      }
      // A tick cannot hold more than one update, so speeding up always takes a larger dt.
      this.dt = slow === 'dt' || scale > 1 ? deltaSeconds * scale : deltaSeconds;
    }
    this.held = this.withheld;
    this.withheld = false;
    if (this.dt > 0 && this.time + this.dt < Number.POSITIVE_INFINITY) this.time += this.dt;
    return true;
  }
}
