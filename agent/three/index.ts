import type { Scope } from '../api';
import { attachTo, engineOf } from '../kit/attach';
import type { AttachOptions, CameraControlsLike, OrbitControlsLike } from './api';
import { three } from './engine';

export { detach } from '../kit/attach';
export type { AttachOptions } from './api';

/** Records a three.js game and gives the viewer control of its time, with no change to the game's loop. */
export function attach(options: AttachOptions): Scope {
  return attachTo(three, options);
}

/** Adds the goal, the look-at point and the settings of three's `OrbitControls`, where they were not found. */
export function watchOrbitControls(scope: Scope, controls: OrbitControlsLike): void {
  engineOf(scope)?.configure?.({ controls });
}

/** Adds the goal, the look-at point and the settings of `camera-controls`, where they were not found. */
export function watchCameraControls(scope: Scope, controls: CameraControlsLike): void {
  engineOf(scope)?.configure?.({ controls });
}
