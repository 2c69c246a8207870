import { add, scale } from '../../../core/math/vector';
import type { Vec3 } from '../../../protocol/frame';
import type { DebugView } from '../../kit/scene/debug-view';

/** By their place on the keyboard, whatever letters its layout gives them. */
const KEYS = new Map<string, Vec3>([
  ['KeyW', [0, 0, -1]],
  ['KeyS', [0, 0, 1]],
  ['KeyA', [-1, 0, 0]],
  ['KeyD', [1, 0, 0]],
  ['KeyQ', [0, -1, 0]],
  ['KeyE', [0, 1, 0]],
]);
/** In heights of the picture a second, so that the speed suits the scale of what was last framed. */
const SPEED = 1;
const HURRY = 4;
const MAX_STEP_MS = 100;

/** Flies the debug camera while keys are held in its canvas. The first such key switches to flying. */
export function listenToFlightKeys(canvas: HTMLCanvasElement, view: DebugView, signal: AbortSignal): void {
  const held = new Map<string, Vec3>();
  let hurries = false;
  let lastMs: number | undefined;
  const fly = (): void => {
    if (held.size === 0 || signal.aborted) {
      lastMs = undefined;
      return;
    }
    const nowMs = performance.now();
    const seconds = Math.min(MAX_STEP_MS, nowMs - (lastMs ?? nowMs - 16)) / 1000;
    lastMs = nowMs;
    view.steer((debugCamera) =>
      debugCamera.move(scale([...held.values()].reduce(add), seconds * SPEED * (hurries ? HURRY : 1))),
    );
    requestAnimationFrame(fly);
  };
  const onKey = (event: KeyboardEvent): void => {
    const way = KEYS.get(event.code);
    hurries = event.shiftKey;
    if (event.type === 'keyup') held.delete(event.code);
    else if (way && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      held.set(event.code, way);
      if (view.mode !== 'fly') view.setMode('fly');
      if (lastMs === undefined) fly();
    }
  };
  canvas.addEventListener('keydown', onKey, { signal });
  canvas.addEventListener('keyup', onKey, { signal });
  canvas.addEventListener('blur', () => held.clear(), { signal });
}
