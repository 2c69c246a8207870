import type { Vec3 } from '../../protocol/frame';
import { distance } from '../math/vector';
import { firstWhere } from '../search';

/** A short while in one place, in the standard space. */
export interface Step {
  time: number;
  seconds: number;
  camera: Vec3;
  /** The target, or with none the camera. */
  player: Vec3;
  /** The height at which the player last stood, which a jump or a fall leaves as it is. */
  standing: number;
  /** The player stands at that height now. */
  stands: boolean;
  /** The camera has no perspective and looks straight ahead, as in a 2D game. */
  isFlat: boolean;
}

/** A step ends after so many seconds or metres, which is finer than any map. */
const STEP = { seconds: 0.1, meters: 0.25 };
/** A player who keeps within so many metres of one height for so many seconds stands there. The top of a jump is shorter. */
const STANDS = { meters: 0.4, seconds: 0.75 };

/** Where one camera was, through a run. */
export class Trail {
  readonly steps: Step[] = [];
  private standing: number | undefined;
  /** The steps since the player's height last changed. */
  private steady: Step[] = [];
  private steadyHeight = Number.NaN;
  private steadySince = 0;

  add(frame: Omit<Step, 'standing' | 'stands'>): void {
    const { time, camera, player } = frame;
    const last = this.steps.at(-1);
    const isSteady = Math.abs(player[1] - this.steadyHeight) <= STANDS.meters;
    if (last && isSteady && time - last.time < STEP.seconds && distance(camera, last.camera) < STEP.meters) {
      last.seconds += frame.seconds;
      return;
    }
    if (!isSteady) [this.steady, this.steadyHeight, this.steadySince] = [[], player[1], time];
    const step = { ...frame, standing: this.standing ?? player[1], stands: false };
    this.steps.push(step);
    this.steady.push(step);
    if (time - this.steadySince < STANDS.seconds) return;
    this.standing = this.steadyHeight;
    for (const each of this.steady.splice(0)) [each.standing, each.stands] = [this.standing, true];
  }

  /** From the step in which one time falls to that in which another does. A time before them all is in the first. */
  during(start: number, end: number): Step[] {
    const { steps } = this;
    const indexAt = (time: number): number => Math.max(0, firstWhere(steps.length, (i) => steps[i].time > time) - 1);
    return steps.slice(indexAt(start), indexAt(end) + 1);
  }
}
