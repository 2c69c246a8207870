import type { Scope } from '../api';
import type { Recorder } from '../recorder';
import type { AttachOptions } from './api';
import { Cameras } from './cameras';
import type { Controls } from './controls';
import { Draws, RENDER_ZONE } from './draws';
import { Level, type LevelHost } from './level';
import { driveLoop } from './loop';
import type { Camera, Renderer, SceneObject } from './objects';
import type { Undo } from './patch';
import { Raycasts } from './raycasts';
import { followTarget } from './target';

/** Milliseconds in each tick for finding what has changed in the scene. */
const WATCH_MS = 0.5;
/** Copying the level may take this share of a tick, within these bounds in milliseconds. */
const SEND_SHARE = 0.1;
const LEAST_SEND_MS = 1;
const MOST_SEND_MS = 8;
/** Meshes near the top of the scene that are watched for raycasts before the first frame. */
const FIRST_LOOK = 64;

/** Everything that one `attach` has done to a game, and the way back. */
export class Attachment {
  private undo: Undo[] = [];
  private cameras: Cameras | undefined;

  constructor(
    private readonly scope: Scope,
    readonly recorder: Recorder,
  ) {}

  /** Runs the adapter's own work. Nothing that goes wrong in it reaches the game. */
  readonly guard = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      this.recorder.failed('attach', error);
    }
  };

  start(options: AttachOptions): void {
    const { scope, recorder, guard } = this;
    const renderer = options.renderer as Renderer;
    const warn = (text: string): void => recorder.warn(text);
    const scene = options.scene as SceneObject;
    const draws = new Draws(renderer, scene, options.camera as Camera, recorder, scope.zone(RENDER_ZONE));
    const cameras = new Cameras(scope, draws);
    const raycasts = new Raycasts(scope, warn, guard);
    const sawMesh = (mesh: SceneObject): void => raycasts.watch(mesh);
    const mesh: LevelHost['mesh'] = (name, shape, fromStart) => {
      // What is declared in frame 0 carries no time.
      const { frame } = recorder;
      if (fromStart) recorder.frame = 0;
      const handle = scope.mesh(name, shape);
      recorder.frame = frame;
      return handle;
    };
    const level = new Level({ scene: () => draws.scene, camera: () => draws.camera, sawMesh, mesh, warn }, options);
    const reportTarget = options.target && followTarget(recorder, options.target as SceneObject);
    // A game that renders on change may have drawn its only frame so far.
    const drewBefore = (renderer.info?.render.calls ?? 0) > 0;

    this.cameras = cameras;
    this.undo.push(
      () => cameras.stop(),
      () => raycasts.stop(),
      draws.install(guard),
    );
    const near = [scene];
    for (const object of near) {
      if (object.isMesh) sawMesh(object);
      near.push(...object.children.slice(0, FIRST_LOOK - near.length));
    }

    const source = {
      drawn: (): boolean => draws.count > 0,
      hasNews: (): boolean => raycasts.count > 0 || (drewBefore && !cameras.reported),
      record(still: boolean): void {
        // Until the first draw, world matrices mean nothing.
        if (draws.count > 0 || cameras.reported || drewBefore) {
          guard(() => cameras.record(still));
          guard(() => level.record());
          if (reportTarget) guard(reportTarget);
        }
        raycasts.record();
        draws.clear();
      },
      between(tickSeconds: number): void {
        if (recorder.clock.control.paused || loop.isResting()) guard(() => draws.showEdit());
        level.work(WATCH_MS, Math.min(MOST_SEND_MS, Math.max(LEAST_SEND_MS, tickSeconds * 1000 * SEND_SHARE)));
      },
    };
    const loop = driveLoop(recorder, source, guard);
    this.undo.unshift(...loop.undo);
  }

  addControls(controls: object, { camera, rig, settings }: Controls): void {
    if (!this.cameras) {
      rig.stop();
      return;
    }
    const known = Object.entries(settings).filter(([key]) => key in controls);
    this.scope.tune(`${this.cameras.setRig(camera, rig)}/controls`, controls, Object.fromEntries(known));
  }

  stop(): void {
    for (const undo of this.undo.splice(0)) this.guard(undo);
    this.cameras = undefined;
  }
}
