import type { Vector3 } from '../api';
import type { Adapter, Aim, Engine, Host, PosePart } from '../kit/engine';
import { copy, type Point } from '../kit/matrix';
import { afterEach, type Undo } from '../kit/patch';
import type { View } from '../kit/view';
import type { AttachOptions } from './api';
import { type Controls, cameraOf, controlsOf } from './controls';
import { isMesh, isPerspective } from './kinds';
import type { Camera, Renderer, SceneObject } from './objects';
import { Passes } from './passes';
import { Raycasts } from './raycasts';
import { meshesOf, treeOf } from './scene';

/** Meshes near the top of the scene that are watched for raycasts before the first frame. */
const FIRST_LOOK = 64;
/** The cosine of half a degree. A point that the camera was told to look at holds while it is this near the axis. */
const ON_AXIS = 0.99996;
/** Ticks between two looks for controls that react-three-fiber holds. */
const TICKS_BETWEEN_LOOKS = 30;

export const three: Adapter<AttachOptions> = {
  name: 'three',
  objectionTo({ renderer, scene, camera }) {
    if (typeof renderer?.render !== 'function') return '`renderer` is not a three.js renderer';
    if (!scene?.children) return '`scene` is not a three.js scene';
    return camera?.projectionMatrix ? undefined : '`camera` is not a three.js camera';
  },
  rootOf: ({ renderer }) => renderer,
  create: (options, isGuess) => new ThreeEngine(options, isGuess),
};

class ThreeEngine implements Engine {
  readonly space: Engine['space'];
  readonly tree = treeOf(() => this.scene);
  readonly meshes = meshesOf(() => (this.host.camera ?? this.firstCamera) as Camera);
  readonly drewBefore: boolean;
  firstCamera: Camera;
  private host!: Host;
  private raycasts!: Raycasts;
  private readonly passes: Passes;
  private readonly renderers = new Map<Renderer, Undo>();
  private readonly controls = new Map<Camera, Controls>();
  /** Controls that were found, and whose camera has not drawn yet. */
  private readonly spareControls = new WeakMap<Camera, object>();
  private readonly lookAts = new Map<Camera, { point: Point; undo: Undo }>();
  private ticks = 0;

  constructor({ renderer, scene, camera, controls }: AttachOptions, isGuess: boolean) {
    this.passes = new Passes(renderer as Renderer, scene as SceneObject, isGuess);
    this.firstCamera = camera as Camera;
    this.addControls(controls);
    this.drewBefore = ((renderer as Renderer).info?.render.calls ?? 0) > 0;
    // A scene takes its `up` from `Object3D.DEFAULT_UP`. Whatever that is, a camera's own up axis is y.
    this.space = { up: this.scene.up?.z === 1 ? 'z' : 'y', cameraUp: 'y' };
  }

  get canvas(): HTMLCanvasElement | undefined {
    return this.passes.renderer.domElement;
  }

  private get scene(): SceneObject {
    return this.passes.worlds.present as SceneObject;
  }

  install(host: Host): Undo[] {
    this.host = host;
    this.raycasts = new Raycasts(host);
    this.watch(this.passes.renderer);
    const near = [this.scene];
    for (const object of near) {
      if (isMesh(object)) this.sawMesh(object);
      near.push(...object.children.slice(0, FIRST_LOOK - near.length));
    }
    const stop = (): void => {
      for (const undo of this.renderers.values()) undo();
      for (const camera of [...this.lookAts.keys()]) this.forget(camera);
    };
    return [stop, () => this.raycasts.stop()];
  }

  configure({ renderer, scene, camera, controls }: Partial<AttachOptions>): void {
    this.host.guard(() => {
      if (renderer) this.watch(renderer as Renderer);
      if (scene) Object.assign(this.passes.worlds, { present: scene, isGuess: false });
      if (camera) this.firstCamera = camera as Camera;
      if (controls) this.addControls(controls);
    });
  }

  meet(camera: Camera): void {
    const point = { x: Number.NaN, y: 0, z: 0 };
    const hear = (_: unknown, x: number | Vector3, y: number, z: number): unknown =>
      typeof x === 'number' ? Object.assign(point, { x, y, z }) : x && copy(point, x);
    this.lookAts.set(camera, { point, undo: afterEach(camera, 'lookAt', hear) });
    const onChange = (): void => camera.updateProjectionMatrix?.();
    // An orthographic camera may see what is behind it.
    const min = isPerspective(camera) ? 0.0001 : undefined;
    if (camera.updateProjectionMatrix) {
      const properties = {
        fov: { min: 1, max: 179, step: 1, unit: '°', onChange },
        zoom: { min: 0.0001, step: 0.05, onChange },
        near: { min, step: 0.01, onChange },
        far: { min, step: 10, onChange },
      };
      this.host.tune(camera, { owner: 'three-camera', settings: camera, properties });
    }
    this.addControls(this.spareControls.get(camera));
  }

  forget(camera: Camera): void {
    this.lookAts.get(camera)?.undo();
    this.lookAts.delete(camera);
    this.controls.get(camera)?.rig.stop();
    this.controls.delete(camera);
  }

  look(camera: Camera, view: View): void {
    view.take(camera.matrixWorld.elements, camera.projectionMatrix.elements, camera.near, camera.far);
  }

  aim(camera: Camera, aim: Aim, view: View): void {
    const point = this.lookAts.get(camera)?.point;
    const rig = this.controls.get(camera)?.rig;
    if (rig) rig.aim(aim);
    else if (point && view.cosineTo(point) > ON_AXIS) aim.lookAt = point;
  }

  /** A write to `rotation` goes on to the quaternion. */
  poseOf(node: SceneObject): PosePart[] {
    return [
      { owner: Reflect.get(node, 'position'), keys: ['x', 'y', 'z'], kind: 'length' },
      { owner: Reflect.get(node, 'quaternion'), keys: ['_x', '_y', '_z', '_w'], kind: 'quaternion' },
    ];
  }

  sawMesh(mesh: SceneObject): void {
    if (this.host.hearsRays) this.raycasts.watch(mesh);
  }

  endFrame(): void {
    this.passes.endFrame();
  }

  tick(): void {
    if (this.ticks++ % TICKS_BETWEEN_LOOKS > 0) return;
    this.addControls(Reflect.get(this.scene, '__r3f')?.root?.getState?.().controls);
  }

  redraw(): void {
    this.passes.repeat(this.host.camera as Camera);
  }

  private watch(renderer: Renderer): void {
    if (!this.renderers.has(renderer)) this.renderers.set(renderer, this.passes.watch(renderer, this.host));
  }

  /** They replace those that the camera had. */
  private addControls(found: object | undefined): void {
    const camera = cameraOf(found);
    if (!found || !camera || this.controls.get(camera)?.source === found) return;
    const controls = this.lookAts.has(camera) && controlsOf(found, () => !this.host.isPaused);
    if (!controls) {
      this.spareControls.set(camera, found);
      return;
    }
    this.controls.get(camera)?.rig.stop();
    this.controls.set(camera, controls);
    this.host.tune(camera, {
      group: 'controls',
      owner: controls.owner,
      settings: found,
      properties: controls.settings,
    });
  }
}
