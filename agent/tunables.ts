import type { CameraPathData } from '../protocol/camera-path';
import { LIMITS } from '../protocol/limits';
import type { TunedValue } from '../protocol/messages';
import type { TunableOptions, TuningFile } from './api';
import { reasonOf, toText } from './batch-writer';
import type { Recorder } from './recorder';

type Settings = Record<string, unknown>;

interface Tunable {
  settings: Settings;
  key: string;
  options: TunableOptions;
  /** What the hub was last told. */
  known: TunedValue;
  /** A viewer has set it, which a tuning file that loads late must not undo. */
  edited?: boolean;
}

export type Values = [Tunable, TunedValue][];

const COMPONENTS = ['x', 'y', 'z', 'w'];
const UNKNOWN = 'the game has no such tunable';
const MAX_VECTOR_LENGTH = 16;

/** The properties that a viewer may edit. Nothing else in the game can be reached from outside. */
export class Tunables {
  /** One has changed since a replay last cleared this. */
  touched = false;
  private readonly byPath = new Map<string, Tunable>();
  private readonly loaded = new Map<string, unknown>();

  /** A disabled scope has no recorder, and only loads tuning files. */
  constructor(private readonly recorder?: Recorder) {}

  register(group: string, settings: object, properties?: Record<string, TunableOptions | undefined>): void {
    for (const key of Object.keys(properties ?? settings)) {
      const path = pathOf(group, key);
      const options = properties?.[key] ?? {};
      const initial = toValue((settings as Settings)[key], options);
      if (initial !== undefined && (typeof initial !== 'string' || options.choices)) {
        this.add(path, { settings: settings as Settings, key, options, known: initial }, group);
      } else if (properties) {
        this.recorder?.warn(
          `"${path}" cannot be tuned: it must be a number, a boolean, a vector, a valid path or have choices`,
        );
      }
    }
  }

  load(file: TuningFile | string): void {
    try {
      const { version, values }: TuningFile = typeof file === 'string' ? JSON.parse(file) : file;
      if (version !== 1) throw new Error('expected version 1');
      for (const [path, value] of Object.entries(values)) {
        this.loaded.set(path, value);
        this.applyLoaded(path);
      }
    } catch (error) {
      this.notLoaded('the tuning file', error);
    }
  }

  read(): Values {
    return [...this.byPath.values()].map((tunable) => [tunable, present(tunable)]);
  }

  /** For a replay: the hub is not told. Of two values for one tunable, the later counts. */
  set(values: Values): void {
    for (const [tunable, value] of new Map(values)) if (!same(value, present(tunable))) apply(tunable, value);
  }

  /** The values as an edit would apply them. One that an edit would refuse throws. */
  check(values: Record<string, unknown>): Values {
    return Object.entries(values).map(([path, value]) => {
      const tunable = this.byPath.get(path);
      if (!tunable) throw new Error(`${UNKNOWN}: ${path}`);
      return [tunable, constrain(tunable, value)];
    });
  }

  /** Applies an edit, and answers with what the game then holds. */
  edit(id: number, path: string, value: unknown): void {
    const tunable = this.byPath.get(path);
    let refused = tunable ? undefined : UNKNOWN;
    if (tunable) {
      try {
        apply(tunable, constrain(tunable, value));
        tunable.edited = true;
      } catch (error) {
        refused = reasonOf(error);
      }
      this.refresh(path, tunable);
    }
    this.recorder?.note({ type: 'tuned', time: this.recorder.clock.time, id, path, value: tunable?.known, refused });
  }

  /** Reports the changes that the game made itself. */
  poll(): void {
    for (const [path, tunable] of this.byPath) {
      if (this.refresh(path, tunable)) {
        this.recorder?.note({ type: 'tuned', time: this.recorder.clock.time, path, value: tunable.known });
      }
    }
  }

  private add(path: string, tunable: Tunable, group: string): void {
    const { min, max, step, unit, choices, when, gizmo } = tunable.options;
    const initial = tunable.known;
    const description = {
      min: typeof min === 'number' ? min : undefined,
      max: typeof max === 'number' ? max : undefined,
      step: Number.isFinite(step) && Number(step) > 0 ? step : undefined,
      unit: unit === undefined ? unit : toText(unit),
      choices: choices ? [...choices].map((choice) => (Number.isFinite(choice) ? choice : toText(choice))) : undefined,
      gizmo,
      when:
        when && Object.fromEntries(Object.entries(when).map(([key, list]) => [pathOf(group, key), list.map(toChoice)])),
    };
    this.recorder?.declare(`tunable ${path}`, () => [
      { type: 'tunable', path, value: tunable.known, initial, ...description },
    ]);
    this.byPath.set(path, tunable);
    this.applyLoaded(path);
  }

  private applyLoaded(path: string): void {
    const tunable = this.byPath.get(path);
    if (!tunable || tunable.edited || !this.loaded.has(path)) return;
    try {
      apply(tunable, constrain(tunable, this.loaded.get(path)));
    } catch (error) {
      this.notLoaded(`"${path}" of the tuning file`, error);
    }
    this.poll();
  }

  private notLoaded(what: string, error: unknown): void {
    const text = `${what} was not loaded: ${reasonOf(error)}`;
    if (this.recorder) this.recorder.warn(text);
    else console.warn(`camscope: ${text}`);
  }

  /** Whether the property has changed. */
  private refresh(path: string, tunable: Tunable): boolean {
    try {
      const value = toValue(tunable.settings[tunable.key], tunable.options, tunable.known);
      if (value === undefined || same(value, tunable.known)) return false;
      tunable.known = value;
      this.touched = true;
      return true;
    } catch (error) {
      this.recorder?.failed(path, error);
      return false;
    }
  }
}

function pathOf(group: string, key: string): string {
  return toText(group ? `${group}/${key}` : key);
}

function toChoice(choice: string | number | boolean): string | number | boolean {
  return typeof choice === 'boolean' || Number.isFinite(choice) ? choice : toText(choice);
}

function present({ settings, key, options, known }: Tunable): TunedValue {
  return toValue(settings[key], options, known) ?? known;
}

function same(a: TunedValue, b: TunedValue): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return Object.is(a, b);
  return a.length === b.length && a.every((part, i) => Object.is(part, b[i]));
}

function componentsOf(vector: object): (string | number)[] {
  if (Array.isArray(vector)) return [...vector.keys()];
  return COMPONENTS.filter((key) => key in vector);
}

function checkPath({ cameraPath }: TunableOptions, path: CameraPathData): CameraPathData {
  if (!(path?.keys?.length <= LIMITS.pathKeys)) throw new Error(`expected a path of up to ${LIMITS.pathKeys} keys`);
  cameraPath?.(path);
  return path;
}

function toValue(property: unknown, options: TunableOptions, known?: TunedValue): TunedValue | undefined {
  if (options.cameraPath) {
    try {
      // A path goes by its identity, so that looking for a change costs nothing.
      return property === known ? known : checkPath(options, property as CameraPathData);
    } catch {
      return undefined;
    }
  }
  if (typeof property === 'number' || typeof property === 'boolean') return property;
  if (typeof property === 'string') return toText(property);
  if (typeof property !== 'object' || property === null) return undefined;
  const parts = componentsOf(property).map((key) => (property as Settings)[key]);
  const fits = parts.length > 1 && parts.length <= MAX_VECTOR_LENGTH;
  return fits && parts.every((part) => typeof part === 'number') ? parts : undefined;
}

/** The value to apply: clamped into range. One that cannot be made to fit throws the reason. */
function constrain({ options, known }: Tunable, value: unknown): TunedValue {
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY, choices } = options;
  const clamp = (number: unknown): number => {
    if (!Number.isFinite(number)) throw new Error('expected a finite number');
    return Math.min(max, Math.max(min, number as number));
  };
  if (options.cameraPath) return checkPath(options, value as CameraPathData);
  if (choices) {
    if (!choices.includes(value as string)) throw new Error(`expected one of ${choices.join(', ')}`);
    return value as string;
  }
  if (Array.isArray(known)) {
    if (!Array.isArray(value) || value.length !== known.length) throw new Error(`expected ${known.length} numbers`);
    return value.map(clamp);
  }
  if (typeof known !== 'boolean') return clamp(value);
  if (typeof value !== 'boolean') throw new Error('expected true or false');
  return value;
}

/** If the game's setter or `onChange` throws, the old value is put back. */
function apply(tunable: Tunable, value: TunedValue): void {
  const before = present(tunable);
  try {
    write(tunable, value);
  } catch (error) {
    write(tunable, before);
    throw error;
  }
}

/** A vector is changed in place, since the game may hold it elsewhere, and assigned, in case a getter copied it. */
function write({ settings, key, options }: Tunable, value: TunedValue): void {
  if (Array.isArray(value)) {
    const vector = settings[key] as Settings;
    for (const [i, component] of componentsOf(vector).entries()) vector[component] = value[i];
    Reflect.set(settings, key, vector);
  } else settings[key] = value;
  options.onChange?.();
}
