import { OrthographicCamera, PerspectiveCamera, WebGLRenderer } from 'three';
import { dot, normalize, subtract } from '../../../../../core/math/vector';
import type { Vec3 } from '../../../../../protocol/frame';
import { UP } from '../../draw/figures';
import { Projection } from '../../draw/projection';
import type { PictureOrder, Staging, WebGlState } from '../messages';
import { BACKGROUND } from '../messages';
import { setColor, uniforms } from './materials';
import { Scenery } from './scenery';
import type { Shape } from './shape';

const LIGHT = normalize([0.75, 0.3, 0.45]);
/** The canvas shrinks when no picture has needed its whole size for this many pictures. */
const SHRINK_AFTER = 60;

/** One WebGL context draws the level for every view, so that a mesh is on the GPU once. */
export class LevelRenderer {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private readonly scenery = new Scenery();
  private readonly renderer: WebGLRenderer;
  private smallPictures = 0;

  /** It throws if there is no WebGL. */
  constructor(
    private readonly inSoftware: boolean,
    onState: (state: WebGlState) => void,
  ) {
    const { canvas } = this;
    this.renderer = new WebGLRenderer({ canvas, antialias: !inSoftware });
    canvas.addEventListener('webglcontextlost', () => onState('lost'));
    canvas.addEventListener('webglcontextrestored', () => onState('fine'));
  }

  /** Nothing while the context is lost. */
  async draw(order: PictureOrder, shapes: Map<number, Shape>): Promise<ImageBitmap | undefined> {
    const { renderer, canvas } = this;
    const gl = renderer.getContext();
    if (gl.isContextLost()) return undefined;
    const view = new Projection(order.eye, order.width, order.height);
    const [width, height] = [view.width, view.height].map((size) => Math.max(1, Math.round(size * order.pixelRatio)));
    this.smallPictures = width < canvas.width && height < canvas.height ? this.smallPictures + 1 : 0;
    if (this.smallPictures > SHRINK_AFTER) renderer.setSize(width, height, false);
    else if (width > canvas.width || height > canvas.height)
      renderer.setSize(Math.max(width, canvas.width), Math.max(height, canvas.height), false);
    renderer.setViewport(0, 0, width, height);
    renderer.setScissor(0, 0, width, height);
    renderer.setScissorTest(true);
    renderer.setClearColor(BACKGROUND);
    this.scenery.arrange(order, shapes);
    setUniforms(view, order, height / view.height);
    renderer.render(this.scenery.scene, cameraOf(view));
    if (!this.inSoftware) return createImageBitmap(canvas, 0, canvas.height - height, width, height);
    // Whoever first reads the picture waits until an emulated GPU has drawn it, and that must not be the window.
    const pixels = new ImageData(width, height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels.data);
    return createImageBitmap(pixels, { imageOrientation: 'flipY' });
  }
}

function cameraOf({ eye, width, height, centre }: Projection): PerspectiveCamera | OrthographicCamera {
  const aspect = width / height;
  const half = (eye.orthoHeight ?? 0) / 2;
  const camera = half
    ? new OrthographicCamera(-half * aspect, half * aspect, half, -half, eye.near, eye.far)
    : new PerspectiveCamera(eye.fovYDegrees, aspect, eye.near, eye.far);
  camera.setViewOffset(width, height, width / 2 - centre[0], height / 2 - centre[1], width, height);
  camera.position.set(...eye.position);
  camera.quaternion.set(...eye.rotation);
  return camera;
}

function setUniforms(
  view: Projection,
  { focusMeters, foregroundMeters = 0, clearings, floor }: Staging,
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
