import type { Quaternion } from '../api';
import type { Host, Rect } from '../kit/engine';
import { type Undo, wrap } from '../kit/patch';
import { Worlds } from '../kit/worlds';
import { isCamera, isPerspective, isScene } from './kinds';
import type { Camera, Renderer, SceneObject, Size } from './objects';

/** Two shapes that differ by less than this share are the same. */
const SAME_SHAPE = 0.05;
/** Scenes are told apart by their first objects. */
const MOST_COUNTED = 200;

/** Stands in for the `Vector4` that `getViewport` fills. */
const PASS_ON = { copy: (viewport: Quaternion): Quaternion => viewport } as never;
const NO_CANVAS = { width: 1, height: 1, isConnected: true };

function countObjects(scene: SceneObject): number {
  const objects = [scene];
  for (const { children } of objects) objects.push(...children.slice(0, MOST_COUNTED - objects.length));
  return objects.length;
}

function areaOf({ domElement: { width, height, isConnected } = NO_CANVAS as HTMLCanvasElement }: Renderer): number {
  return isConnected === false ? 0 : width * height;
}

/** Whether this pass goes to the screen, or into a picture of its shape, and not into a probe or a simulation. */
export function isForScreen(renderer: Renderer, camera: Camera, target = renderer.getRenderTarget?.()): boolean {
  if (!isCamera(camera) || camera.parent?.type === 'CubeCamera') return false;
  if (!target || renderer.xr?.isPresenting) return true;
  const { width, height } = renderer.domElement ?? NO_CANVAS;
  const lens = camera.projectionMatrix.elements;
  const fits = (aspect: number): boolean => Math.abs((aspect * height) / width - 1) < SAME_SHAPE;
  return fits(target.width / target.height) || fits(lens[5] / lens[0]);
}

/** Watches `renderer.render`, and tells the player's views from mirrors, probes, overlays and effects. */
export class Passes {
  readonly worlds: Worlds<SceneObject>;
  private readonly rect: [number, number, number, number] = [0, 0, 1, 1];
  private passes = 0;
  private plainPasses = 0;
  private scenesOpen = 0;
  private isRepeatable = false;

  constructor(
    public renderer: Renderer,
    scene: SceneObject,
    isGuess: boolean,
  ) {
    this.worlds = new Worlds(scene, countObjects, isGuess);
  }

  watch(renderer: Renderer, host: Host): Undo {
    const self = this;
    return wrap<Renderer['render']>(
      renderer,
      'render',
      (render) =>
        function (this: Renderer, ...args) {
          // A pass inside that of a scene is a mirror's or a shadow's. Inside that of an effect, it may be the game's.
          if (self.scenesOpen > 0) return render.apply(this, args);
          const opens = Number(isScene(args[0]) || args[0] === self.worlds.present);
          host.beginDraw();
          self.scenesOpen += opens;
          try {
            return render.apply(this, args);
          } finally {
            self.scenesOpen -= opens;
            host.endDraw();
            host.guard(() => self.note(renderer, host, ...args));
          }
        },
    );
  }

  endFrame(): void {
    if (this.passes > 0) this.isRepeatable = this.passes === 1 && this.plainPasses === 1;
    this.passes = 0;
    this.plainPasses = 0;
    this.worlds.endFrame();
  }

  /** Only a frame of one plain pass can be made again. */
  repeat(camera: Camera): void {
    const { renderer } = this;
    if (!this.isRepeatable || !renderer.autoClear || renderer.getRenderTarget?.()) return;
    renderer.render(this.worlds.present as SceneObject, camera);
    this.passes = 0;
    this.plainPasses = 0;
  }

  private note(renderer: Renderer, host: Host, scene: SceneObject, camera: Camera, given?: Size): void {
    if (renderer !== this.renderer && areaOf(renderer) <= areaOf(this.renderer)) return;
    this.renderer = renderer;
    this.passes++;
    const isKnown = camera === host.camera;
    const target = given ?? renderer.getRenderTarget?.();
    if (!isKnown && !isForScreen(renderer, camera, target)) return;
    // Overlays and effects are drawn with orthographic cameras of their own.
    const isWorld = scene === this.worlds.present || (isScene(scene) && (isPerspective(camera) || isKnown));
    if (!isWorld || !this.worlds.drew(scene)) return;
    const isHeadset = renderer.xr?.isPresenting;
    if (target && !isHeadset) host.drew(camera, 'off screen');
    else if (camera.cameras?.length && !isHeadset) {
      for (const each of camera.cameras) host.drew(each, this.rectOf(each.viewport, 1));
    } else {
      const rect = this.rectOf(
        isHeadset ? undefined : renderer.getViewport?.(PASS_ON),
        renderer.getPixelRatio?.() ?? 1,
      );
      if (!isHeadset && Math.round(rect[2] * rect[3]) === 1) this.plainPasses++;
      host.drew(camera, rect);
    }
  }

  /** WebGL measures a viewport from the bottom, and the renderer for WebGPU from the top. */
  private rectOf(viewport: Quaternion | undefined, pixelRatio: number): Rect {
    const { rect, renderer } = this;
    const { width, height } = renderer.domElement ?? NO_CANVAS;
    const top = viewport ? (viewport.y * pixelRatio) / height : 0;
    rect[0] = viewport ? (viewport.x * pixelRatio) / width : 0;
    rect[2] = viewport ? (viewport.z * pixelRatio) / width : 1;
    rect[3] = viewport ? (viewport.w * pixelRatio) / height : 1;
    rect[1] = renderer.isWebGPURenderer ? top : 1 - top - rect[3];
    return rect;
  }
}
