import { LIMITS } from '../protocol/limits';
import type { Scope } from './api';
import { toText } from './batch-writer';
import { type ActiveCamera, createCamera } from './camera';
import { IDLE_HANDLE } from './disabled';
import { createEvents } from './events';
import { createGeometry, declareAid } from './geometry';
import {
  createAid,
  createControlFrame,
  createHint,
  createInput,
  createRays,
  createState,
  createTarget,
  createTransition,
  createValue,
} from './handles';
import type { Recorder } from './recorder';
import { createShapes } from './shapes';
import { createZones } from './zones';

type HandleCall = 'camera' | 'target' | 'value' | 'state' | 'rays' | 'shapes' | 'zone' | 'hint' | 'input';
type Vocabulary = Pick<
  Scope,
  HandleCall | 'controlFrame' | 'mesh' | 'bounds' | 'path' | 'aid' | 'transition' | 'event'
>;

/** Runs a call that is not made in every frame. If it throws, that is reported, and the game gets an idle handle. */
export function guarded<Args extends unknown[], Result>(
  recorder: Recorder,
  name: string,
  call: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    try {
      return call(...args);
    } catch (error) {
      recorder.failed(name, error);
      return IDLE_HANDLE as Result;
    }
  };
}

/** The calls with which a game says what it has. */
export function createVocabulary(recorder: Recorder): Vocabulary {
  const active: ActiveCamera = {};
  const createZone = createZones(recorder);
  const geometry = createGeometry(recorder);
  let handleCount = 0;

  /** The same name gives the same handle, so that declaring in every frame grows nothing. */
  function byName<Options, Handle>(
    kind: string,
    create: (name: string, options?: Options) => Handle,
  ): (name?: string, options?: Options) => Handle {
    const handles = new Map<string, Handle>();
    return guarded(recorder, kind, (given: string = kind, options?: Options) => {
      const name = toText(given);
      let handle = handles.get(name);
      if (!handle) {
        if (handleCount >= LIMITS.series) throw new Error('more than the limit of 10,000 series are declared');
        handle = create(name, options);
        handles.set(name, handle);
        handleCount++;
      }
      return handle;
    });
  }

  const aidOf = byName('aid', (name) => createAid(recorder, name));

  return {
    camera: byName('camera', (name, options) => createCamera(recorder, active, name, options?.target ?? undefined)),
    target: byName('target', (name, options) => createTarget(recorder, name, options?.radius)),
    value: byName('value', (name, options) => {
      if (options?.unit) recorder.declare(`value ${name}`, { type: 'value', name, unit: toText(options.unit) });
      return createValue(recorder, name);
    }),
    state: byName('state', (name) => createState(recorder, name)),
    rays: byName('rays', (name) => createRays(recorder, name)),
    shapes: byName('shapes', (name, options) => createShapes(recorder, name, options?.layer)),
    zone: byName('zone', (name, options) => {
      const budgetMs = options?.budgetMs;
      if (Number.isFinite(budgetMs)) recorder.declare(`zone ${name}`, { type: 'zone', name, budgetMs });
      return createZone(name);
    }),
    hint: byName('hint', (name, options) => {
      const overrides = Object.entries(options?.overrides ?? {})
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => [
          toText(key),
          typeof value === 'boolean' || Number.isFinite(value) ? value : toText(value),
        ]);
      recorder.declare(`hint ${name}`, { type: 'hint', name, overrides: Object.fromEntries(overrides) });
      return createHint(recorder, name, options?.priority ?? 0);
    }),
    input: byName('input', (name) => createInput(recorder, name)),
    controlFrame: byName('control', (name) => createControlFrame(recorder, name)),
    mesh: guarded(recorder, 'mesh', geometry.mesh),
    bounds: guarded(recorder, 'bounds', geometry.bounds),
    path: guarded(recorder, 'path', geometry.path),
    aid: guarded(recorder, 'aid', (name, options) => {
      if (options) declareAid(recorder, toText(name), options);
      return aidOf(name);
    }),
    transition: createTransition(recorder),
    event: createEvents(recorder),
  };
}
