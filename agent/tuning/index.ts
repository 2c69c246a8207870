import type { TuningFile } from '../api';
import { keepLimits, type LimitedControls } from './limits';
import { announce, pageTuning } from './page-tuning';
import { assign, fits, type Settings, toFiled } from './property';

export type { TuningFile } from '../api';

/** What the engines' objects have that matters here. Any of it may be missing. */
interface Owner extends Settings {
  /** The camera that controls steer, or the component that holds a PlayCanvas camera's lens. */
  object?: Owner;
  camera?: Owner;
  script?: { scripts: Owner[] };
  updateProjectionMatrix?(): void;
  update?(): void;
}

/**
 * Applies a tuning file, or its text, with none of the agent. `objects` has the game's objects under the names that the paths
 * begin with, such as `{ camera, controls, follow: settings }`. Values for `useTuning` need none. It never throws.
 */
export function applyTuning(file: TuningFile | string, objects: Record<string, object | null | undefined> = {}): void {
  const page = pageTuning();
  attempt('the tuning file', () => {
    // A camera's paths begin with the name that it has in the game.
    const named = {
      ...Object.fromEntries(Object.values(objects).map((each) => [(each as Owner)?.name || 0, each])),
      ...objects,
    };
    const { version, values }: TuningFile = typeof file === 'string' ? JSON.parse(file) : file;
    if (version !== 1) throw 'expected version 1';
    for (const [path, value] of Object.entries(values)) {
      page.values.set(path, value);
      attempt(`"${path}"`, () => {
        const initial = applyValue(named, path, value);
        if (initial === undefined) return;
        if (!page.initial.has(path)) page.initial.set(path, initial);
        page.live?.loadTuning({ version, values: { [path]: value } });
      });
    }
    announce({});
  });
}

/** Gives what the property held, or nothing if the path begins with none of the names. */
function applyValue(objects: Record<string, Owner>, path: string, value: unknown): unknown {
  const names = path.split('/');
  const key = names.pop() as string;
  const groups: string[] = [];
  while (names[0] && !objects[names.join('/')]) groups.unshift(names.pop() as string);
  const root = objects[names.join('/')];
  if (!root) return undefined;
  const steering = Object.values(objects).filter((other) => (other?.object ?? other?.camera) === root);
  const near = groups[0] === 'controls' ? [...steering, ...(root.script?.scripts ?? [])] : [root.camera];
  const inner = groups.reduce((outer, group) => (outer[group] as Owner) ?? outer, root);
  const owner = [inner, ...near].find((each) => each && fits(value, each[key]));
  if (!owner) throw 'no such setting among the objects';
  // Babylon.js, whose cameras have a `fovMode`, keeps the field of view in radians.
  const scale = key === 'fov' && 'fovMode' in owner ? Math.PI / 180 : 0;
  const before = scale ? Number(((owner.fov as number) / scale).toFixed(6)) : toFiled(owner[key]);
  assign(owner, key, scale ? (value as number) * scale : value);
  owner.updateProjectionMatrix?.();
  if (owner._sphericalEnd) keepLimits(owner as unknown as LimitedControls);
  else if (owner.object && /^m(in|ax)/.test(key)) owner.update?.();
  return before;
}

function attempt(what: string, work: () => void): void {
  try {
    work();
  } catch (reason) {
    console.warn(`camscope: ${what} was not applied: ${reason}`);
  }
}
