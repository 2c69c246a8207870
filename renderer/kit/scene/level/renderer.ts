import { OrthographicCamera, PerspectiveCamera, WebGLRenderer } from 'three';
import { create } from 'zustand';
import { dot, normalize, subtract } from '../../../../core/math/vector';
import type { Vec3 } from '../../../../protocol/frame';
import { drawsInSoftware } from '../../ui/gpu';
import { UP } from '../draw/figures';
import type { Projection } from '../draw/projection';
import { setColor, uniforms } from './materials';
import { Scenery, type Staging } from './scenery';

export const BACKGROUND = '#14171d';
const LIGHT = normalize([0.75, 0.3, 0.45]);
/** The canvas shrinks when no picture has needed its whole size for this many pictures. */
const SHRINK_AFTER = 60;

export const useWebGl = create<{ state: 'fine' | 'lost' | 'missing' }>(() => ({ state: 'fine' }));

export interface LevelPicture extends Staging {
  /** How far away the things of interest are, which sets the haze and the grid. */
  focusMeters: number;
  /** What hides a clearing fades altogether where it is nearer than this, as when the eye is inside a building. */
  foregroundMeters?: number;
}

/** One WebGL context draws the level for every view, so that a mesh is on the GPU once. Views copy its pictures. */
class LevelRenderer {
  private readonly scenery = new Scenery();
  private readonly renderer: WebGLRenderer;
  private readonly alive = new AbortController();
  private smallPictures = 0;

  constructor() {
    this.renderer = new WebGLRenderer({ antialias: !drawsInSoftware() });
    const { domElement } = this.renderer;
    const { signal } = this.alive;
    domElement.addEventListener('webglcontextlost', () => useWebGl.setState({ state: 'lost' }), { signal });
    domElement.addEventListener('webglcontextrestored', () => useWebGl.setState({ state: 'fine' }), { signal });
  }

  draw(target: CanvasRenderingContext2D, view: Projection, picture: LevelPicture): void {
    const { renderer } = this;
    const { width, height } = target.canvas;
    const canvas = renderer.domElement;
    this.smallPictures = width < canvas.width && height < canvas.height ? this.smallPictures + 1 : 0;
    if (this.smallPictures > SHRINK_AFTER) renderer.setSize(width, height, false);
    else if (width > canvas.width || height > canvas.height)
      renderer.setSize(Math.max(width, canvas.width), Math.max(height, canvas.height), false);
    renderer.setViewport(0, 0, width, height);
    renderer.setScissor(0, 0, width, height);
    renderer.setScissorTest(true);
    renderer.setClearColor(BACKGROUND);
    this.scenery.arrange(picture);
    setUniforms(view, picture, height / view.height);
    renderer.render(this.scenery.scene, cameraOf(view));
    target.drawImage(canvas, 0, canvas.height - height, width, height, 0, 0, view.width, view.height);
  }

  dispose(): void {
    this.alive.abort();
    this.scenery.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}

function cameraOf({ eye, width, height }: Projection): PerspectiveCamera | OrthographicCamera {
  const aspect = width / height;
  const half = (eye.orthoHeight ?? 0) / 2;
  const camera = half
    ? new OrthographicCamera(-half * aspect, half * aspect, half, -half, eye.near, eye.far)
    : new PerspectiveCamera(eye.fovYDegrees, aspect, eye.near, eye.far);
  camera.position.set(...eye.position);
  camera.quaternion.set(...eye.rotation);
  return camera;
}

function setUniforms(
  view: Projection,
  { focusMeters, foregroundMeters = 0, clearings, floor }: LevelPicture,
  ratio: number,
): void {
  const seen = (v: Vec3): Vec3 => [dot(v, view.right), dot(v, view.up), -dot(v, view.forward)];
  uniforms.up.value.set(...seen(UP));
  uniforms.light.value.set(...seen(LIGHT));
  setColor(uniforms.haze.value, BACKGROUND);
  uniforms.hazeRange.value.set(1.2 * focusMeters, 4 * focusMeters);
  uniforms.gridMeters.value = 10 ** Math.floor(Math.log10(focusMeters / 5));
  uniforms.foreground.value = foregroundMeters;
  uniforms.holeFloor.value = dot(subtract([0, floor, 0], view.eye.position), UP);
  for (const [i, hole] of uniforms.holes.value.entries()) {
    const pixel = clearings[i] && view.pixel(clearings[i].center);
    if (!pixel) {
      hole.set(0, 0, 1, -1e30);
      continue;
    }
    const { center, radius } = clearings[i];
    const pixels = radius / view.meters(1, center);
    hole.set(pixel[0] * ratio, (view.height - pixel[1]) * ratio, pixels * ratio, view.depth(center) - radius / 8);
  }
}

let shared: LevelRenderer | undefined;
let users = 0;

/** Keeps the context for as long as a view is on screen. It gives the function that lets go. */
export function holdRenderer(): () => void {
  users++;
  return () => {
    users--;
    // One tab often gives way to another that needs it too.
    setTimeout(() => {
      if (users > 0 || !shared) return;
      shared.dispose();
      shared = undefined;
      useWebGl.setState({ state: 'fine' });
    });
  };
}

/** Fills a canvas with the level. With no WebGL it leaves the background, and `useWebGl` says why. */
export function paintLevel(context: CanvasRenderingContext2D, view: Projection, picture: LevelPicture): void {
  context.fillStyle = BACKGROUND;
  context.fillRect(0, 0, view.width, view.height);
  if (picture.solids.length === 0 || useWebGl.getState().state !== 'fine') return;
  try {
    shared ??= new LevelRenderer();
  } catch {
    useWebGl.setState({ state: 'missing' });
  }
  shared?.draw(context, view, picture);
}
