import { dot, length } from '../math/vector';
import { type RayEvent, rayEvent } from './blame';
import type { Sample } from './signals/sample';

/** In and out past one pillar is two pops. This many snaps, this close together, are one fault. */
const FEWEST_SNAPS = 5;
/** Seconds between two snaps. */
const LONGEST_GAP = 0.35;

export interface Snap extends RayEvent {
  from: Sample;
  to: Sample;
}

/** Finds a boom that snaps in and out as its ray hits and clears in turn, as along a fence. */
export class FlickerFinder {
  private snaps: Snap[] = [];

  /** The latest snaps, if this frame adds to a flicker. */
  push(shot: readonly Sample[], least: number): Snap[] | undefined {
    const [from, to] = [shot[shot.length - 2], shot[shot.length - 1]];
    if (!from?.frame?.rays || !to.frame || length(to.step) < least + 2 * length(to.targetStep)) return undefined;
    const event = rayEvent(from.frame, to.frame);
    if (!event) return undefined;
    const last = this.snaps.at(-1);
    if (last && to.time - last.to.time > LONGEST_GAP) this.snaps = [];
    else if (last && (last.cleared === event.cleared || dot(last.to.step, to.step) > 0)) return undefined;
    this.snaps = [...this.snaps.slice(1 - FEWEST_SNAPS), { ...event, from, to }];
    return this.snaps.length === FEWEST_SNAPS ? this.snaps : undefined;
  }
}
