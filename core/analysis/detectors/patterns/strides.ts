import { length } from '../../../math/vector';
import type { Sample } from '../../signals/sample';

/** Enough frames around a stall to show how fast things were moving. */
const FRAMES_KEPT = 9;

/** How far the camera or its target, whichever went further, moved in each of the latest frames. */
export class Strides {
  private readonly recent: { time: number; meters: number; dt: number }[] = [];

  push(time: number, sample: Sample | undefined): void {
    if (!sample?.dt) return;
    const meters = Math.max(length(sample.step), length(sample.targetStep));
    if (this.recent.push({ time, meters, dt: sample.dt }) > FRAMES_KEPT) this.recent.shift();
  }

  /** Whether the frame at this time went further than so many seconds would, at the best speed of those around it. */
  leapt(time: number, seconds: number): boolean {
    const own = this.recent.find((stride) => stride.time === time);
    const speeds = this.recent.filter(({ dt }) => dt <= seconds).map(({ meters, dt }) => meters / dt);
    const speed = Math.max(0, ...speeds);
    return own !== undefined && speed > 0 && own.meters > speed * seconds;
  }
}
