import type { Scope } from '../api';
import { disabledScope } from '../disabled';
import { Tunables } from '../tunables';
import { Cameras } from './cameras';
import type { Camera, Engine, Host, Offer, Rect } from './engine';
import type { Undo } from './patch';
import { Views } from './views';

/** A game has made its controls by the time that it has drawn this many frames. */
const PATIENCE_FRAMES = 120;
const UNRECORDED = { dt: 1 / 60, isSteered: false, hasTarget: false, hasStages: true, hasTransition: false };

/**
 * What `attach` gives when it is switched off. It leaves the game alone until a tuning file is loaded. From then on it meets
 * the cameras as a recording would, so that they have the same names, and their settings get the file's values.
 */
export class TuningOnly implements Host {
  readonly scope: Scope;
  readonly isPaused = false;
  readonly hearsRays = false;
  private readonly tunables = new Tunables();
  private readonly waiting: object[] = [];
  private met: { engine: Engine; views: Views; cameras: Cameras; undo: Undo[] } | undefined;
  private frames = 0;

  constructor(private readonly createEngine: () => Engine) {
    const idle = disabledScope(this.tunables);
    this.scope = {
      ...idle,
      loadTuning: (file) => {
        idle.loadTuning(file);
        if (!this.met) this.guard(() => this.start());
      },
      close: async () => {
        for (const undo of this.met?.undo.splice(0) ?? []) this.guard(undo);
      },
    };
  }

  get camera(): Camera | undefined {
    return this.met?.cameras.present;
  }

  configure(options: object): void {
    if (this.met) this.met.engine.configure?.(options);
    else this.waiting.push(options);
  }

  guard(work: () => void): void {
    try {
      work();
    } catch {
      // An enabled scope reports it. Neither throws.
    }
  }

  drew(camera: Camera, where: Rect | 'off screen'): void {
    // A frame's passes are all drawn in one task.
    if (this.met?.views.count === 0) queueMicrotask(() => this.guard(() => this.endFrame()));
    this.met?.views.add(camera, where);
  }

  tune(camera: Camera, offer: Offer): void {
    this.met?.cameras.tune(camera, offer);
  }

  beginDraw(): void {}
  endDraw(): void {}
  cast(): undefined {}
  bounds(): void {}

  private start(): void {
    const engine = this.createEngine();
    const views = new Views(engine);
    const cameras = new Cameras(this.scope, engine, views);
    this.met = { engine, views, cameras, undo: [] };
    this.met.undo = engine.install(this);
    if (engine.firstCamera) cameras.nameOf(engine.firstCamera);
    for (const options of this.waiting.splice(0)) this.configure(options);
  }

  private endFrame(): void {
    if (!this.met) return;
    const { engine, views, cameras } = this.met;
    this.guard(() => cameras.record(false, UNRECORDED));
    views.count = 0;
    engine.endFrame?.();
    engine.tick?.();
    if (++this.frames !== PATIENCE_FRAMES) return;
    const { loaded, byPath } = this.tunables;
    const lost = [...loaded.keys()].filter((path) => path.includes('/controls/') && !byPath.has(path));
    if (lost.length > 0)
      console.warn(`camscope: ${lost.join(', ')} of the tuning file found no controls. Give them to attach`);
  }
}
