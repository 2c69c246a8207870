import type { CameraPathData } from '../protocol/camera-path';
import { numberOf } from '../protocol/json';
import { LIMITS } from '../protocol/limits';
import type { Gizmo, TunedValue } from '../protocol/messages';
import type { TunableOptions, TuningFile } from './api';
import { reasonOf, toText } from './batch-writer';
import { answerWhenDone, pending } from './outcome';
import type { Recorder } from './recorder';

type Settings = Record<string, unknown>;

interface Tunable {
  settings: Settings;
  key: string;
  options: TunableOptions;
  /** What the hub was last told. */
  known: TunedValue;
  /** What the game itself last made it. An edit may always go back to that, even to Infinity. */
  own: TunedValue;
  /** Its value for the first frame after it was registered, and that frame's number. */
  first: { value: TunedValue; frame?: number };
  /** A viewer has set it, which a tuning file that loads late must not undo. */
  edited?: boolean;
  described?: string;
}

export type Values = [Tunable, TunedValue][];

const COMPONENTS = ['x', 'y', 'z', 'w'];
const UNKNOWN = 'the game has no such tunable';
const MAX_VECTOR_LENGTH = 16;

/** The properties that a viewer may edit. Nothing else in the game can be reached from outside. */
export class Tunables {
  /** One has changed since a replay last cleared this. */
  touched = false;
  readonly byPath = new Map<string, Tunable>();
  private readonly loaded = new Map<string, unknown>();

  /** A disabled scope has no recorder, and only loads tuning files. */
  constructor(private readonly recorder?: Recorder) {}

  register(group: string, settings: object, properties?: Record<string, TunableOptions | undefined>): void {
    for (const key of Object.keys(properties ?? settings)) {
      const path = pathOf(group, key);
      const options = properties?.[key] ?? {};
      const initial = toValue((settings as Settings)[key], options);
      if (initial !== undefined && (typeof initial !== 'string' || options.choices)) {
        const first = { value: initial, frame: this.recorder?.frame };
        this.add(path, { settings: settings as Settings, key, options, known: initial, own: initial, first }, group);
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

  /** Applies an edit, and answers with what the game then holds. If its `onChange` rejects, the edit is taken back. */
  edit(id: number, path: string, asked: unknown): void {
    const tunable = this.byPath.get(path);
    const answer = (refused?: string): void => {
      if (tunable) this.refresh(path, tunable);
      this.report(path, tunable, id, refused);
    };
    try {
      if (!tunable) throw new Error(UNKNOWN);
      const [before, value, wasEdited] = [present(tunable), constrain(tunable, asked), tunable.edited];
      const work = apply(tunable, value);
      tunable.edited = true;
      if (!work) {
        answer();
        return;
      }
      if (this.refresh(path, tunable)) this.report(path, tunable);
      const takenBack = work.catch((error) => {
        if (!same(present(tunable), value)) throw error;
        tunable.edited = wasEdited;
        write(tunable, before);
        throw error;
      });
      answerWhenDone(takenBack, answer, (failure) => this.recorder?.warn(`the edit of "${path}" failed: ${failure}`));
    } catch (error) {
      answer(reasonOf(error));
    }
  }

  /** Reports the changes that the game made itself. */
  poll(): void {
    for (const [path, tunable] of this.byPath) {
      if (!this.refresh(path, tunable)) continue;
      tunable.own = tunable.known;
      this.report(path, tunable);
    }
  }

  private report(path: string, tunable: Tunable | undefined, id?: number, refused?: string): void {
    const { recorder } = this;
    const note = { type: 'tuned', time: recorder?.since ?? 0, id, path, value: tunable?.known, refused } as const;
    recorder?.note(note, tunable && `tuned ${path}`);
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
      gizmo:
        gizmo && (Object.fromEntries(Object.entries(gizmo).filter(([, name]) => typeof name === 'string')) as Gizmo),
      when:
        when && Object.fromEntries(Object.entries(when).map(([key, list]) => [pathOf(group, key), list.map(toChoice)])),
    };
    const before = this.byPath.get(path);
    tunable.described = JSON.stringify(description);
    // A game may register a property again in every frame.
    if (before?.described === tunable.described && same(before.known, initial)) {
      Object.assign(before, { settings: tunable.settings, options: tunable.options });
      return;
    }
    this.recorder?.declare(`tunable ${path}`, () => {
      const { first, known } = tunable;
      return {
        type: 'tunable',
        path,
        value: first.value,
        initial,
        present: same(known, first.value) ? undefined : known,
        ...description,
      };
    });
    this.byPath.set(path, tunable);
    this.applyLoaded(path);
  }

  private applyLoaded(path: string): void {
    const tunable = this.byPath.get(path);
    if (!tunable || tunable.edited || !this.loaded.has(path)) return;
    const failed = (error: unknown): void => this.notLoaded(`"${path}" of the tuning file`, error);
    try {
      apply(tunable, constrain(tunable, this.loaded.get(path)))?.catch(failed);
    } catch (error) {
      failed(error);
    }
    if (this.refresh(path, tunable)) this.report(path, tunable);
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
      if (tunable.first.frame === this.recorder?.frame) tunable.first.value = value;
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
function constrain({ options, known, own }: Tunable, value: unknown): TunedValue {
  const [given, held] = [value, own].map((each) => [each].flat().map(numberOf));
  if (same(given as number[], held as number[]) && held.some((part) => part !== undefined && !Number.isFinite(part)))
    return own;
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
function apply(tunable: Tunable, value: TunedValue): Promise<unknown> | undefined {
  const before = present(tunable);
  try {
    return write(tunable, value);
  } catch (error) {
    write(tunable, before);
    throw error;
  }
}

/** A vector is changed in place, since the game may hold it elsewhere, and assigned, in case a getter copied it. */
function write({ settings, key, options }: Tunable, value: TunedValue): Promise<unknown> | undefined {
  if (Array.isArray(value)) {
    const vector = settings[key] as Settings;
    for (const [i, component] of componentsOf(vector).entries()) vector[component] = value[i];
    Reflect.set(settings, key, vector);
  } else settings[key] = value;
  return pending(options.onChange?.());
}
