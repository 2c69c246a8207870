import type { Camera } from './engine';
import type { Views } from './views';

/** Longer than a cross fade or a wipe lasts. A camera that draws on beside the main one is a mirror's or a weapon's. */
const LONGEST_SECONDS = 5;

export interface Pair {
  from: Camera;
  to: Camera;
}

/** Notices a transition that the game does not declare: a second camera begins to draw the whole picture beside the first. */
export class Overlap {
  private pair: Pair | undefined;
  private seconds = 0;
  /** Those that drew in the frame before. */
  private readonly drew: (Camera | undefined)[] = [];

  /** The two that overlap. A pass in a single frame is a probe's or a photograph's, unless it has become the main view. */
  present(main: Camera | undefined): Pair | undefined {
    return this.seconds > 0 || this.pair?.to === main ? this.pair : undefined;
  }

  /** `lastMain` is the main camera of the frame before. */
  update(views: Views, lastMain: Camera | undefined, dt: number): void {
    const { pair, drew } = this;
    this.seconds += dt;
    if (pair && !(views.drewWhole(pair.from) && views.drewWhole(pair.to) && this.seconds < LONGEST_SECONDS))
      this.pair = undefined;
    for (let i = 0; i < views.count && !this.pair; i++) {
      const { camera, isInset } = views.all[i];
      if (!camera || isInset || drew.includes(camera)) continue;
      if (!lastMain || camera === lastMain || !views.drewWhole(lastMain)) continue;
      this.pair = { from: lastMain, to: camera };
      this.seconds = 0;
    }
    // A game that draws only on a change has frames with no pass.
    if (views.count > 0) drew.length = views.count;
    for (let i = 0; i < views.count; i++) drew[i] = views.all[i].camera;
  }
}
