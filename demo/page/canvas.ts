import type { WebGLRenderer } from 'three';
import type { Rect } from '../camera/viewports';

function pixelsOf({ domElement: canvas }: WebGLRenderer, [x, y, width, height]: Rect): Rect {
  return [x * canvas.width, (1 - y - height) * canvas.height, width * canvas.width, height * canvas.height];
}

/** What is drawn next is fitted to `rect`, and only the part of it within `shown` reaches the screen. */
export function limitTo(renderer: WebGLRenderer, rect: Rect, shown = rect): void {
  renderer.setViewport(...pixelsOf(renderer, rect));
  renderer.setScissor(...pixelsOf(renderer, shown));
  renderer.setScissorTest(true);
}

/** Fills a rectangle, and a border of some pixels round it. */
export function fill(renderer: WebGLRenderer, [x, y, width, height]: Rect, color: number, borderPixels = 0): void {
  const [edgeX, edgeY] = [borderPixels / renderer.domElement.width, borderPixels / renderer.domElement.height];
  limitTo(renderer, [x - edgeX, y - edgeY, width + 2 * edgeX, height + 2 * edgeY]);
  renderer.setClearColor(color);
  renderer.clear();
}
