import type { CameraHandle, Scope } from '../api';
import type { Draws } from './draws';
import type { Camera } from './objects';
import type { Undo } from './patch';
import { View } from './view';

/** A game may make a new camera for every shot or resize. Past this many, the longest unused name is used again. */
const MAX_CAMERAS = 16;

/** What a camera's controls add to its frames. */
export interface Rig {
  report(handle: CameraHandle): void;
  stop: Undo;
}

interface Known {
  name: string;
  handle: CameraHandle;
  rig?: Rig;
  lastFrame: number;
}

/** Names the game's cameras, offers their lenses for tuning, and reports those that drew. */
export class Cameras {
  private readonly known = new Map<Camera, Known>();
  private readonly still = new View();
  private main: Camera | undefined;
  private frame = 0;

  constructor(
    private readonly scope: Scope,
    private readonly draws: Draws,
  ) {
    this.know(draws.camera);
  }

  /** Whether any frame has had a camera yet. */
  get reported(): boolean {
    return this.main !== undefined;
  }

  /** Replaces the camera's controls, and gives its name. */
  setRig(camera: Camera, rig: Rig): string {
    const known = this.know(camera);
    known.rig?.stop();
    known.rig = rig;
    return known.name;
  }

  record(still: boolean): void {
    const { draws } = this;
    this.frame++;
    const main = draws.choose() ?? (still ? this.undrawnView() : undefined);
    if (!main?.camera) return;
    const handle = this.report(main, main.camera);
    if (main.camera !== this.main) {
      handle.activate();
      if (this.main) handle.cut();
      this.main = main.camera;
    }
    for (let i = 0; i < draws.count; i++) {
      const view = draws.views[i];
      if (view !== main && view.isInset && view.camera) this.report(view, view.camera);
    }
  }

  stop(): void {
    for (const { rig } of this.known.values()) rig?.stop();
  }

  private undrawnView(): View {
    this.still.take(this.draws.camera);
    return this.still;
  }

  private report(view: View, camera: Camera): CameraHandle {
    const known = this.know(camera);
    known.lastFrame = this.frame;
    view.report(known.handle);
    known.rig?.report(known.handle);
    return known.handle;
  }

  private know(camera: Camera): Known {
    let known = this.known.get(camera);
    if (known) return known;
    const name = this.known.size < MAX_CAMERAS ? this.freeName(camera.name || 'camera') : this.forgetOldest();
    known = { name, handle: this.scope.camera(name), lastFrame: this.frame };
    this.known.set(camera, known);
    this.tuneLens(name, camera);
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
    oldest.rig?.stop();
    this.known.delete(camera);
    return oldest.name;
  }

  private tuneLens(name: string, camera: Camera): void {
    if (!camera.updateProjectionMatrix) return;
    const onChange = (): void => {
      camera.updateProjectionMatrix?.();
      this.draws.edited = true;
    };
    // An orthographic camera may see what is behind it.
    const min = camera.isPerspectiveCamera ? 0.0001 : undefined;
    this.scope.tune(name, camera, {
      ...(camera.isPerspectiveCamera && { fov: { min: 1, max: 179, step: 1, unit: '°', onChange } }),
      zoom: { min: 0.0001, step: 0.05, onChange },
      near: { min, step: 0.01, onChange },
      far: { min, step: 10, onChange },
    });
  }
}
