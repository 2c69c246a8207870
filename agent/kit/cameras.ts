import type { CameraHandle, Scope } from '../api';
import type { Aim, Camera, Engine, Offer } from './engine';
import { Stages } from './stages';
import type { View } from './view';
import type { Views } from './views';

/** A game may make a new camera for every shot or resize. Past this many, the longest unused name is used again. */
const MAX_CAMERAS = 16;

const newAim = (): Aim => ({ lookAt: undefined, goal: undefined, followed: undefined, steered: false });
const NO_AIM = newAim();

interface Known {
  name: string;
  handle: CameraHandle;
  stages: Stages;
  lastFrame: number;
}

/** What the rest of the frame says of the main camera. */
export interface Circumstances {
  isSteered: boolean;
  hasTarget: boolean;
  /** The game has reported stages of its own. */
  hasStages: boolean;
}

/** Names the game's cameras, and reports those that drew. */
export class Cameras {
  /** Of the main view. */
  present: Camera | undefined;
  /** Of the main camera, in the last frame. */
  readonly aim = newAim();
  private readonly insetAim = newAim();
  private readonly known = new Map<Camera, Known>();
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
  record(still: boolean, { isSteered, hasTarget, hasStages }: Circumstances): void {
    const { views, aim } = this;
    const main = views.choose(this.present, still);
    if (!main?.camera) return;
    this.frame++;
    const { handle, stages } = this.report(main, main.camera, aim);
    if (isSteered) handle.aiming();
    if (main.camera !== this.reportedMain) {
      handle.activate();
      if (this.reportedMain) handle.cut();
      stages.reset();
      this.present = main.camera;
      this.reportedMain = main.camera;
    }
    if (!hasStages) stages.report(handle, main.camera, main, hasTarget ? aim.lookAt : undefined, aim.goal);
    for (let i = 0; i < views.count; i++) {
      const view = views.all[i];
      if (view !== main && view.isInset && view.camera) this.report(view, view.camera, this.insetAim);
    }
  }

  private report(view: View, camera: Camera, aim: Aim): Known {
    const known = this.know(camera);
    const { handle } = known;
    known.lastFrame = this.frame;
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
    known = { name, handle: this.scope.camera(name), stages: new Stages(engine.tree), lastFrame: this.frame };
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
