import type { ConnectOptions, Scope } from '../api';
import { disabledScope } from '../disabled';
import type { Socket } from '../platform';
import type { Recorder } from '../recorder';
import { createScope } from '../scope';
import type { AttachOptions, CameraControlsLike, OrbitControlsLike } from './api';
import { Attachment } from './attachment';
import { type Controls, cameraControls, orbitControls } from './controls';
import type { SceneObject } from './objects';

export type { AttachOptions } from './api';

const attachments = new WeakMap<Scope, Attachment>();
const scopesByRenderer = new WeakMap<object, Scope>();

/** Records a three.js game and gives the viewer control of its time, with no change to the game's loop. */
export function attach(options: AttachOptions): Scope {
  if (options?.enabled === false) return disabledScope();
  const problem = findProblem(options);
  if (problem) {
    console.warn(`camscope: attach did nothing, because ${problem}`);
    return disabledScope();
  }
  // A module that is reloaded hot attaches again.
  scopesByRenderer.get(options.renderer)?.close();

  let recorder: Recorder | undefined;
  const scope = createScope(
    { name: options.name, url: options.url, space: spaceOf(options) },
    (url) => new WebSocket(url) as Socket,
    (made) => {
      recorder = made;
    },
  );
  if (!recorder) return scope;
  const attachment = new Attachment(scope, recorder);
  const { close } = scope;
  // The adapter begins and ends the frames, so a game's own calls for that only pass its step on.
  const { frame, beginFrame, endFrame } = disabledScope();
  Object.assign(scope, { frame, beginFrame, endFrame });
  scope.close = (timeoutMs) => {
    attachment.stop();
    return close(timeoutMs);
  };
  attachments.set(scope, attachment);
  scopesByRenderer.set(options.renderer, scope);
  attachment.guard(() => attachment.start(options));
  return scope;
}

/** Puts back at once all that `attach` changed. The promise settles when what was recorded has been sent. */
export function detach(scope: Scope): Promise<void> {
  return scope.close();
}

/** Adds the goal, the look-at point and the settings of three's `OrbitControls` to an attached game. */
export function watchOrbitControls(scope: Scope, controls: OrbitControlsLike): void {
  // A game that renders on change applies new limits only in `update`.
  const applyLimits = (): void => {
    if (!attachments.get(scope)?.recorder.clock.control.paused) controls.update();
  };
  watch(scope, controls, () => orbitControls(controls, applyLimits));
}

/** Adds the goal, the look-at point and the settings of `camera-controls` to an attached game. */
export function watchCameraControls(scope: Scope, controls: CameraControlsLike): void {
  watch(scope, controls, () => cameraControls(controls));
}

function watch(scope: Scope, controls: object, describe: () => Controls): void {
  const attachment = attachments.get(scope);
  attachment?.guard(() => attachment.addControls(controls, describe()));
}

function findProblem(options: Partial<AttachOptions> | undefined): string | undefined {
  if (typeof options?.renderer?.render !== 'function') return '`renderer` is not a three.js renderer';
  if (!options.scene?.children) return '`scene` is not a three.js scene';
  if (!options.camera?.projectionMatrix) return '`camera` is not a three.js camera';
  if (typeof requestAnimationFrame !== 'function') return 'there are no animation frames outside a browser';
  return undefined;
}

/** A scene takes its `up` from `Object3D.DEFAULT_UP`. Whatever that is, a camera's own up axis is y. */
function spaceOf({ scene, space }: AttachOptions): ConnectOptions['space'] {
  return { up: (scene as SceneObject).up?.z === 1 ? 'z' : 'y', cameraUp: 'y', ...space };
}
