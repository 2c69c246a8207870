import type { Camera, Engine, Rect } from './engine';
import { View } from './view';

/** More cameras than a split screen with a map for each player has. */
const MAX_VIEWS = 8;
/** A pass into a picture of the screen's shape ranks under half of a split screen, and over any inset. */
const OFF_SCREEN_RANK = 0.4;
/** A canvas is a whole number of pixels, and a viewport need not be. So this share of the screen is all of it. */
const WHOLE_SCREEN = 0.97;
const SAME_RANK = 0.01;

/** The cameras that have drawn the scene in this frame. */
export class Views {
  /** The first `count` are of this frame. */
  readonly all = Array.from({ length: MAX_VIEWS }, () => new View());
  count = 0;
  /** Of the last frame that had one. */
  main = new View();
  private readonly still = new View();

  constructor(private readonly engine: Engine) {
    this.main.camera = engine.firstCamera;
  }

  add(camera: Camera, where: Rect | 'off screen'): void {
    const share = where === 'off screen' ? OFF_SCREEN_RANK : where[2] * where[3];
    const rank = share < WHOLE_SCREEN ? share : 1;
    let index = 0;
    while (index < this.count && this.all[index].camera !== camera) index++;
    const view = this.all[index];
    if (!view || (index < this.count && rank < view.rank)) return;
    this.look(camera, view);
    if (index === this.count) this.count++;
    view.rank = rank;
    if (where !== 'off screen' && rank < 1) view.place(where);
  }

  /** Whether a camera has drawn in this frame, and not to a part of the screen. */
  drewWhole(camera: Camera): boolean {
    for (let i = 0; i < this.count; i++) if (this.all[i].camera === camera) return !this.all[i].isInset;
    return false;
  }

  /** Picks the main view. Of equals, `present` stays. With none drawn, `still` looks through that camera as it is now. */
  choose(present: Camera | undefined, still: boolean): View | undefined {
    let best: View | undefined;
    for (let i = 0; i < this.count; i++) {
      const view = this.all[i];
      const lead = best ? view.rank - best.rank : 1;
      if (lead > SAME_RANK || (lead > -SAME_RANK && best?.camera !== present)) best = view;
    }
    if (!best && still && present) best = this.look(present, this.still);
    this.main = best ?? this.main;
    return best;
  }

  private look(camera: Camera, view: View): View {
    this.engine.look(camera, view);
    view.camera = camera;
    view.isInset = false;
    return view;
  }
}
