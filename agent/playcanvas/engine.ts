import type { TunableOptions, Vector3 } from '../api';
import type { Adapter, Aim, Engine, Host, PosePart } from '../kit/engine';
import { addStep, distance, newPoint } from '../kit/matrix';
import { afterEach, type Undo } from '../kit/patch';
import type { View } from '../kit/view';
import type { AttachOptions } from './api';
import { type App, type CameraComponent, type Entity, WORLD_LAYER } from './objects';
import { meshes, treeOf } from './scene';

const LENS: Record<string, TunableOptions> = {
  fov: { min: 1, max: 179, step: 1, unit: '°' },
  orthoHeight: { min: 0.0001, step: 0.1 },
  nearClip: { min: 0.0001, step: 0.01 },
  farClip: { min: 0.0001, step: 10 },
};
const LIMIT = { min: 0, step: 0.1 };
const DAMPING = { min: 0, max: 1, step: 0.01 };
const DEGREES = { step: 1, unit: '°' };
/** Those of the two orbiting scripts that come with the engine. */
const SCRIPT_SETTINGS: Record<string, TunableOptions> = {
  distanceMin: LIMIT,
  distanceMax: LIMIT,
  pitchAngleMin: DEGREES,
  pitchAngleMax: DEGREES,
  inertiaFactor: DAMPING,
  rotateSpeed: LIMIT,
  moveSpeed: LIMIT,
  zoomSpeed: { min: 0, step: 0.0001 },
  rotateDamping: DAMPING,
  moveDamping: DAMPING,
  zoomDamping: DAMPING,
  focusDamping: DAMPING,
};

interface OrbitScript {
  readonly pivotPoint?: Vector3;
  readonly focusPoint?: Vector3;
}

interface Hit {
  readonly entity: Entity;
  readonly point: Vector3;
}

export const playcanvas: Adapter<AttachOptions> = {
  name: 'playcanvas',
  objectionTo: ({ app }) => (app?.root && app.systems ? undefined : '`app` is not a PlayCanvas application'),
  rootOf: ({ app }) => app,
  create: ({ app }) => new PlayCanvasEngine(app as unknown as App),
};

const isOrbitScript = (script: object): boolean => 'pivotPoint' in script || 'focusPoint' in script;
const drawsWorld = ({ layers }: CameraComponent): boolean => layers.includes(WORLD_LAYER);

/** A camera is known by its entity. */
class PlayCanvasEngine implements Engine {
  readonly space = {};
  readonly tree: Engine['tree'];
  readonly meshes = meshes;
  readonly drewBefore: boolean;
  readonly firstCamera: Entity | undefined;
  private host!: Host;
  private readonly scripts = new WeakMap<Entity, OrbitScript | undefined>();
  private readonly rect: [number, number, number, number] = [0, 0, 1, 1];

  constructor(private readonly app: App) {
    this.tree = treeOf(app);
    this.drewBefore = app.frame > 0;
    this.firstCamera = app.systems.camera?.cameras.find(drawsWorld)?.entity;
  }

  get canvas(): HTMLCanvasElement {
    return this.app.graphicsDevice.canvas;
  }

  install(host: Host): Undo[] {
    const { app } = this;
    const { rigidbody } = app.systems;
    this.host = host;
    const on = (event: string, listener: () => void): Undo => {
      app.on(event, listener);
      return () => app.off(event, listener);
    };
    const hearCasts = (found: Hit | Hit[] | null, from: Vector3, to: Vector3): void =>
      host.guard(() => this.cast(from, to, [found ?? []].flat()));
    return [
      on('prerender', () => host.beginDraw()),
      on('postrender', () => {
        host.endDraw();
        host.guard(() => this.drew());
      }),
      ...(rigidbody && host.hearsRays
        ? ['raycastFirst', 'raycastAll'].map((key) => afterEach(rigidbody, key, hearCasts))
        : []),
    ];
  }

  meet(entity: Entity): void {
    const settings = entity.c?.camera;
    if (settings) this.host.tune(entity, { owner: 'playcanvas-camera', settings, properties: LENS });
  }

  isGone(entity: Entity): boolean {
    return !entity.c?.camera;
  }

  look(entity: Entity, view: View): void {
    const camera = entity.c?.camera;
    if (camera)
      view.take(entity.getWorldTransform().data, camera.projectionMatrix.data, camera.nearClip, camera.farClip);
  }

  aim(entity: Entity, aim: Aim): void {
    const script: OrbitScript | undefined = entity.c?.script?.scripts.find(isOrbitScript);
    if (script && script !== this.scripts.get(entity))
      this.host.tune(entity, {
        group: 'controls',
        owner: 'playcanvas-script',
        settings: script,
        properties: SCRIPT_SETTINGS,
      });
    this.scripts.set(entity, script);
    aim.lookAt = script?.pivotPoint ?? script?.focusPoint;
  }

  poseOf(entity: Entity): PosePart[] {
    return [
      { owner: Reflect.get(entity, 'localPosition'), keys: ['x', 'y', 'z'], kind: 'length' },
      { owner: Reflect.get(entity, 'localRotation'), keys: ['x', 'y', 'z', 'w'], kind: 'quaternion' },
    ];
  }

  stepOf(seconds: number): number {
    return Math.min(seconds, this.app.maxDeltaTime);
  }

  redraw(): void {
    this.app.render();
  }

  private drew(): void {
    const { rect } = this;
    const cameras = this.app.systems.camera?.cameras ?? [];
    const hasWorld = cameras.some(drawsWorld);
    for (const camera of cameras) {
      // One that draws only the interface or a weapon lies over the view.
      if (hasWorld && !drawsWorld(camera)) continue;
      const { x, y, z: width, w: height } = camera.rect;
      rect[0] = x;
      rect[1] = 1 - y - height;
      rect[2] = width;
      rect[3] = height;
      this.host.drew(camera.entity, camera.renderTarget ? 'off screen' : rect);
    }
  }

  private cast(origin: Vector3, end: Vector3, found: Hit[]): void {
    const hits = found.map(({ entity, point }) => ({ node: entity, distance: distance(origin, point) }));
    const [nearest] = hits.sort((a, b) => a.distance - b.distance);
    this.host.cast(
      { origin, direction: addStep(newPoint(), origin, end), near: 0, far: distance(origin, end) },
      nearest,
    );
  }
}
