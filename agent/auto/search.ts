import { babylon } from '../babylon/engine';
import type { Adapter } from '../kit/engine';
import { replace, type Undo, wrap } from '../kit/patch';
import { phaser } from '../phaser/engine';
import { playcanvas } from '../playcanvas/engine';
import { three } from '../three/engine';
import { isScene } from '../three/kinds';
import type { Renderer } from '../three/objects';
import { isForScreen } from '../three/passes';
import { watchBirths } from './births';

export const ADAPTERS: Adapter[] = [three, babylon, playcanvas, phaser];

export const SOUGHT =
  'a three.js renderer that draws a scene, a Babylon.js scene, a PlayCanvas application or a Phaser game';

/** For each engine: a property that only its constructor sets, and the option of `attach` that the object then is. */
const BIRTHS: [property: string, adapter: Adapter, option: string][] = [
  ['onAfterRenderCameraObservable', babylon, 'scene'],
  ['defaultLayerWorld', playcanvas, 'app'],
  ['domContainer', phaser, 'game'],
];
/** Those of `OrbitControls` and of `camera-controls`. */
const CONTROLS_PROPERTIES = ['screenSpacePanning', 'draggingSmoothTime'];
/** An old three.js renderer does not announce itself. It is found by this, though only once the code that made it has returned. */
const RENDERER_PROPERTY = 'autoClearStencil';

export interface Searcher {
  /** Whether there is an engine by now, found or given. */
  readonly hasEngine: boolean;
  guard(work: () => void): void;
  found(adapter: Adapter, options: object): void;
  /** Another renderer or controls, for a three.js game. */
  foundPart(options: { renderer: object } | { controls: object }): void;
}

/** Watches for a game of any engine to be made. It has to begin before the game's scripts run. */
export function search(searcher: Searcher): Undo[] {
  const undo: Undo[] = [];
  const offer = (adapter: Adapter, options: object): void => {
    if (!searcher.hasEngine && !adapter.objectionTo(options as never)) searcher.found(adapter, options);
  };
  const onBirth = (property: string, hear: (made: object) => void): Undo =>
    watchBirths(property, (made) => searcher.guard(() => hear(made)));
  const watched = new WeakSet<object>();
  const watchRenderer = (made: Partial<Renderer> | undefined): void => {
    if (typeof made?.render !== 'function' || watched.has(made)) return;
    const renderer = made as Renderer;
    watched.add(renderer);
    searcher.foundPart({ renderer });
    if (!searcher.hasEngine) undo.push(untilFirstScene(renderer, searcher, (options) => offer(three, options)));
  };
  undo.push(
    ...BIRTHS.map(([property, adapter, option]) => onBirth(property, (made) => offer(adapter, { [option]: made }))),
    ...CONTROLS_PROPERTIES.map((property) => onBirth(property, (controls) => searcher.foundPart({ controls }))),
    onBirth(RENDERER_PROPERTY, watchRenderer),
    ...hearThree((made) => searcher.guard(() => watchRenderer(made))),
  );
  return undo;
}

/** three.js announces its renderers to its browser extension, which may be there too. */
function hearThree(hear: (made: Partial<Renderer> | undefined) => void): Undo[] {
  const theirs: EventTarget | undefined = Reflect.get(globalThis, '__THREE_DEVTOOLS__');
  const target = theirs ?? new EventTarget();
  const listener = (event: Event): void => hear((event as CustomEvent).detail);
  target.addEventListener('observe', listener);
  const stop = (): void => target.removeEventListener('observe', listener);
  return theirs ? [stop] : [stop, replace(globalThis, '__THREE_DEVTOOLS__', target)];
}

/** The scene and the camera are known only from a draw. That very draw is then recorded, since it may be the only one. */
function untilFirstScene(renderer: Renderer, searcher: Searcher, onDraw: (options: object) => void): Undo {
  const stop = wrap<Renderer['render']>(
    renderer,
    'render',
    (render) =>
      function (this: Renderer, ...args) {
        const [scene, camera, target] = args;
        const hadEngine = searcher.hasEngine;
        let isFirst = false;
        searcher.guard(() => {
          isFirst = !hadEngine && isScene(scene) && isForScreen(renderer, camera, target);
          if (isFirst || hadEngine) stop();
          if (isFirst) onDraw({ renderer, scene, camera });
        });
        return isFirst ? renderer.render(...args) : render.apply(this, args);
      },
  );
  return stop;
}
