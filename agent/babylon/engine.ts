import type { Vector3 } from '../api';
import type { Adapter, Aim, Engine, Host, PosePart } from '../kit/engine';
import { distance, inverse, ORIGIN } from '../kit/matrix';
import { afterEach, type Undo } from '../kit/patch';
import type { View } from '../kit/view';
import { Worlds } from '../kit/worlds';
import type { AttachOptions } from './api';
import type { Camera, Observable, Scene, SceneNode } from './objects';
import { offerSettings, Rigs } from './rigs';
import { meshesOf, treeOf } from './scene';

interface BabylonRay {
  readonly name?: unknown;
  readonly origin: Vector3;
  readonly direction: Vector3;
  /** In lengths of `direction`. */
  readonly length: number;
}

interface Pick {
  readonly pickedMesh: SceneNode | null;
  readonly pickedPoint: Vector3 | null;
  readonly faceId: number;
  readonly thinInstanceIndex: number;
}

export const babylon: Adapter<AttachOptions> = {
  name: 'babylon',
  objectionTo: ({ scene }) =>
    scene?.rootNodes && typeof scene.getEngine === 'function' ? undefined : '`scene` is not a Babylon.js scene',
  rootOf: ({ scene }) => scene.getEngine(),
  create: ({ scene }, isGuess) => new BabylonEngine(scene as unknown as Scene, isGuess),
};

function observe<Args>(observable: Observable<Args>, listener: (args: Args) => void): Undo {
  observable.add(listener);
  return () => observable.removeCallback(listener);
}

class BabylonEngine implements Engine {
  readonly space: Engine['space'];
  readonly tree = treeOf(() => this.scene);
  readonly meshes = meshesOf(() => this.host.camera as Camera | undefined);
  readonly firstCamera: Camera | undefined;
  readonly drewBefore: boolean;
  private host!: Host;
  private readonly worlds: Worlds<Scene>;
  private readonly watched = new Map<Scene, Undo[]>();
  private readonly rigs = new Rigs();
  private readonly world = new Float64Array(16);
  private readonly rect: [number, number, number, number] = [0, 0, 1, 1];

  constructor(scene: Scene, isGuess: boolean) {
    this.worlds = new Worlds(scene, ({ meshes }) => meshes.length, isGuess);
    this.space = scene.useRightHandedSystem ? {} : { handedness: 'left', forward: 'z' };
    this.firstCamera = scene.activeCamera ?? undefined;
    this.drewBefore = scene.getFrameId() > 0;
  }

  get canvas(): HTMLCanvasElement | undefined {
    return this.scene.getEngine().getRenderingCanvas() ?? undefined;
  }

  private get scene(): Scene {
    return this.worlds.present as Scene;
  }

  install(host: Host): Undo[] {
    this.host = host;
    this.watch(this.scene);
    return [() => [...this.watched.keys()].map((scene) => this.unwatch(scene))];
  }

  configure({ scene }: Partial<AttachOptions>): void {
    if (!scene) return;
    Object.assign(this.worlds, { present: scene, isGuess: false });
    this.watch(this.scene);
  }

  meet(camera: Camera): void {
    offerSettings(camera, this.host);
  }

  isGone(camera: Camera): boolean {
    return camera.isDisposed();
  }

  /** The scene has the matrices that it drew with. Asking the camera for its own could move it. */
  look(camera: Camera, view: View): void {
    const scene = camera.getScene();
    const [seen, lens] = [
      scene.getViewMatrix() ?? camera.getViewMatrix(),
      scene.getProjectionMatrix() ?? camera.getProjectionMatrix(),
    ];
    view.take(inverse(seen.m, this.world), lens.m, camera.minZ, camera.maxZ || undefined);
  }

  aim(camera: Camera, aim: Aim): void {
    this.rigs.aim(camera, aim);
  }

  /** An orbiting camera works its position out from the rest. */
  poseOf(node: SceneNode): PosePart[] {
    const part = (key: string, kind: PosePart['kind']): PosePart[] => {
      const owner = Reflect.get(node, key);
      return owner ? [{ owner, keys: ['_x', '_y', '_z', ...(kind === 'quaternion' ? ['_w'] : [])], kind }] : [];
    };
    if (!('alpha' in node))
      return [
        ...part('position', 'length'),
        ...part('rotation', 'radians'),
        ...part('rotationQuaternion', 'quaternion'),
      ];
    return [
      ...part('target', 'length'),
      { owner: node, keys: ['radius'], kind: 'length' },
      { owner: node, keys: ['alpha', 'beta'], kind: 'radians' },
    ];
  }

  endFrame(): void {
    this.worlds.endFrame();
  }

  tick(): void {
    for (const scene of this.scene.getEngine().scenes) this.watch(scene);
    for (const scene of this.watched.keys()) if (scene.isDisposed) this.unwatch(scene);
  }

  private watch(scene: Scene): void {
    if (this.watched.has(scene)) return;
    const { host } = this;
    const hearPicks = (picks: Pick | Pick[] | null, ray: BabylonRay): void =>
      host.guard(() => this.cast(ray, [picks ?? []].flat()));
    this.watched.set(scene, [
      observe(scene.onBeforeCameraRenderObservable, () => host.beginDraw()),
      observe(scene.onAfterCameraRenderObservable, () => host.endDraw()),
      observe(scene.onAfterRenderCameraObservable, (camera) => host.guard(() => this.drew(scene, camera))),
      ...(host.hearsRays ? ['pickWithRay', 'multiPickWithRay'] : []).map((key) => afterEach(scene, key, hearPicks)),
    ]);
  }

  private unwatch(scene: Scene): void {
    for (const undo of this.watched.get(scene) ?? []) undo();
    this.watched.delete(scene);
  }

  private drew(scene: Scene, camera: Camera): void {
    if (!this.worlds.drew(scene)) return;
    const { rect } = this;
    const { x, y, width, height } = camera.viewport;
    rect[0] = x;
    rect[1] = 1 - y - height;
    rect[2] = width;
    rect[3] = height;
    this.host.drew(camera, camera.outputRenderTarget ? 'off screen' : rect);
  }

  private cast({ name, origin, direction, length }: BabylonRay, picks: Pick[]): void {
    const hits = picks.flatMap(({ pickedMesh: node, pickedPoint, faceId, thinInstanceIndex }) =>
      node && pickedPoint
        ? { node, distance: distance(origin, pickedPoint), triangle: faceId, instance: Math.max(0, thinInstanceIndex) }
        : [],
    );
    const [nearest] = hits.sort((a, b) => a.distance - b.distance);
    this.host.cast({ name, origin, direction, near: 0, far: length * distance(direction, ORIGIN) }, nearest);
  }
}
