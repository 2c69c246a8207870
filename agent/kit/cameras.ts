import { OVERLAP } from '../../protocol/frame';
import type { CameraHandle, Scope } from '../api';
import type { Aim, Camera, Engine, Offer } from './engine';
import { Overlap } from './overlap';
import { Stages } from './stages';
import type { View } from './view';
import type { Views } from './views';

/** A game may make a new camera for every shot or resize. Past this many, the longest unused name is used again. */
const MAX_CAMERAS = 16;

/** A view that takes over when it already has more than this share of the screen has grown into it, and is no cut. */
const MOST_OF_THE_SCREEN = 0.5;

const newAim = (): Aim => ({ lookAt: undefined, goal: undefined, followed: undefined, steered: false });
const NO_AIM = newAim();

interface Known {
  name: string;
  handle: CameraHandle;
  stages: Stages;
  lastFrame: number;
  /** Of the screen, in that frame. */
  share: number;
}

/** What the rest of the frame says of the main camera. */
export interface Circumstances {
  dt: number;
  isSteered: boolean;
  hasTarget: boolean;
  /** The game has reported stages of its own. */
  hasStages: boolean;
  /** The game has reported a transition. */
  hasTransition: boolean;
}

/** Names the game's cameras, and reports those that drew. */
export class Cameras {
  /** Of the main view. */
  present: Camera | undefined;
  /** Of the main camera, in the last frame. */
  readonly aim = newAim();
  private readonly insetAim = newAim();
  private readonly known = new Map<Camera, Known>();
  private readonly overlap = new Overlap();
  private reportedMain: Camera | undefined;
  private frame = 0;

  constructor(
    private readonly scope: Scope,
    private readonly engine: Engine,
    private readonly views: Views,
  ) {
    this.present = engine.firstCamera;
  }

  /** Whether any frame has had a camera yet. */
  get reported(): boolean {
    return this.reportedMain !== undefined;
  }

  nameOf(camera: Camera): string {
    return this.know(camera).name;
  }

  /** Offers those of the properties that the object has. */
  tune(camera: Camera, { group, owner, settings, properties }: Offer, onEdited?: () => void): void {
    const offered = Object.entries(properties)
      .filter(([key]) => (Reflect.get(settings, key) ?? undefined) !== undefined)
      .map(([key, options]) => {
        const onChange = (): void => {
          options.onChange?.();
          onEdited?.();
        };
        return [key, { ...options, owner, onChange }];
      });
    const name = this.nameOf(camera);
    this.scope.tune(group ? `${name}/${group}` : name, settings, Object.fromEntries(offered));
  }

  /** With `still`, a camera that has not drawn is reported as it stands. */
  record(still: boolean, { dt, isSteered, hasTarget, hasStages, hasTransition }: Circumstances): void {
    const { views, aim, overlap } = this;
    const main = views.choose(this.present, still);
    if (!main?.camera) return;
    this.frame++;
    const wasEasedIn =
      overlap.present(this.reportedMain)?.to === main.camera || this.lastShareOf(main.camera) > MOST_OF_THE_SCREEN;
    overlap.update(views, this.reportedMain, dt);
    const pair = overlap.present(main.camera);
    const { handle, stages } = this.report(main, main.camera, aim);
    if (isSteered) handle.aiming();
    if (main.camera !== this.reportedMain) {
      handle.activate();
      if (this.reportedMain && !wasEasedIn && !pair && !hasTransition) handle.cut();
      stages.reset();
      this.present = main.camera;
      this.reportedMain = main.camera;
    }
    if (!hasStages) stages.report(handle, main.camera, main, hasTarget ? aim.lookAt : undefined, aim.goal);
    for (let i = 0; i < views.count; i++) {
      const view = views.all[i];
      if (view === main || !view.camera) continue;
      const overlaps = hasTransition || pair?.from === view.camera || pair?.to === view.camera;
      if (view.isInset || overlaps) this.report(view, view.camera, this.insetAim);
    }
    if (pair && !hasTransition) this.scope.transition(OVERLAP, this.nameOf(pair.from), this.nameOf(pair.to));
  }

  /** How much of the screen a camera had in the frame before this one. */
  private lastShareOf(camera: Camera): number {
    const known = this.known.get(camera);
    return known?.lastFrame === this.frame - 1 ? known.share : 0;
  }

  private report(view: View, camera: Camera, aim: Aim): Known {
    const known = this.know(camera);
    const { handle } = known;
    known.lastFrame = this.frame;
    known.share = view.rank;
    view.report(handle);
    this.engine.aim(camera, Object.assign(aim, NO_AIM), view);
    if (aim.lookAt) handle.lookAt(aim.lookAt);
    if (aim.goal) handle.desired(aim.goal);
    if (aim.steered) handle.aiming();
    this.engine.annotate?.(camera, handle);
    return known;
  }

  private know(camera: Camera): Known {
    let known = this.known.get(camera);
    if (known) return known;
    const { engine } = this;
    for (const old of this.known.keys()) if (engine.isGone?.(old)) this.forget(old);
    const wanted = engine.tree.nameOf(camera) || 'camera';
    const name = this.known.size < MAX_CAMERAS ? this.freeName(wanted) : this.forgetOldest();
    known = { name, handle: this.scope.camera(name), stages: new Stages(engine.tree), lastFrame: this.frame, share: 0 };
    this.known.set(camera, known);
    engine.meet(camera);
    return known;
  }

  private freeName(wanted: string): string {
    const taken = new Set([...this.known.values()].map(({ name }) => name));
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
    return name;
  }

  private forgetOldest(): string {
    const [camera, oldest] = [...this.known].reduce((a, b) => (b[1].lastFrame < a[1].lastFrame ? b : a));
    this.forget(camera);
    return oldest.name;
  }

  private forget(camera: Camera): void {
    this.known.delete(camera);
    this.engine.forget?.(camera);
  }
}
