import type { Gizmo, Order, TunedMessage, TunedValue } from '../protocol/messages';
import type { TuningFile } from './api';
import { reasonOf, toText } from './batch-writer';
import { answerWhenDone } from './outcome';
import type { Recorder } from './recorder';
import { apply, constrain, type OfferOptions, present, same, type Tunable, toValue, write } from './tunable';
import { pageTuning } from './tuning/page-tuning';
import { componentsOf, type Settings } from './tuning/property';

export type Values = [Tunable, TunedValue][];

const UNKNOWN = 'the game has no such tunable';

/** The properties that a viewer may edit. Nothing else in the game can be reached from outside. */
export class Tunables {
  /** One has changed since a replay last cleared this. */
  touched = false;
  readonly byPath = new Map<string, Tunable>();
  /** What tuning files say. */
  readonly loaded = new Map<string, unknown>();
  /** What people have set, which no tuning file undoes. Nothing stands for going back to the code's value. */
  readonly edits = new Map<string, TunedValue | undefined>();
  /** A tape hears of each new tunable, and of each edit in the game's own panel. */
  onAdded?: () => void;
  onEditedInGame?: (path: string, value: TunedValue) => void;

  /** A disabled scope has no recorder, and only loads tuning files. */
  constructor(private readonly recorder?: Recorder) {}

  register(group: string, settings: object, properties?: Record<string, OfferOptions | undefined>): void {
    for (const key of Object.keys(properties ?? settings)) {
      const path = pathOf(group, key);
      const options = properties?.[key] ?? {};
      const known = toValue((settings as Settings)[key], options);
      if (known !== undefined && (typeof known !== 'string' || options.choices)) {
        const initial = toValue(pageTuning().initial.get(path), options) ?? known;
        const first = { value: known, frame: this.recorder?.frame };
        this.add(path, { settings: settings as Settings, key, options, initial, known, own: initial, first }, group);
        options.onOffer?.(() => this.editedInGame(path));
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
        this.applyWanted(path, true);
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
  edit({ id, path, value: asked, filed }: Omit<Extract<Order, { type: 'edit' }>, 'type'>): void {
    const tunable = this.byPath.get(path);
    const answer = (refused?: string): void => {
      if (tunable) this.refresh(path, tunable);
      this.report(path, tunable, { id, refused });
    };
    try {
      if (!tunable) throw new Error(UNKNOWN);
      const [before, value] = [present(tunable), constrain(tunable, asked)];
      const work = apply(tunable, value);
      const wasEdited = this.edits.has(path);
      this.want(path, tunable, value, filed);
      if (!work) {
        answer();
        return;
      }
      if (this.refresh(path, tunable)) this.report(path, tunable);
      const takenBack = work.catch((error) => {
        if (!same(present(tunable), value)) throw error;
        this.want(path, tunable, before, !wasEdited);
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

  /** Keeps a value for whatever object the game next offers under this path. */
  private want(path: string, { initial }: Tunable, value: TunedValue, isFiled = false): void {
    const wanted = same(value, initial) ? undefined : value;
    if (isFiled) this.edits.delete(path);
    (isFiled ? this.loaded : this.edits).set(path, wanted);
  }

  private editedInGame(path: string): void {
    const tunable = this.byPath.get(path);
    if (!tunable || !this.refresh(path, tunable)) return;
    this.want(path, tunable, tunable.known);
    this.report(path, tunable, { edited: true });
    this.onEditedInGame?.(path, tunable.known);
  }

  private report(path: string, tunable: Tunable | undefined, more?: Partial<TunedMessage>): void {
    const { recorder } = this;
    const note = { type: 'tuned', time: recorder?.since ?? 0, path, value: tunable?.known, ...more } as const;
    recorder?.note(note, tunable && `tuned ${path}`);
  }

  private add(path: string, tunable: Tunable, group: string): void {
    const { min, max, step, unit, choices, when, gizmo, owner } = tunable.options;
    const { initial, known: value } = tunable;
    const held = tunable.settings[tunable.key] as object;
    const description = {
      owner,
      components: Array.isArray(value) && !Array.isArray(held) ? (componentsOf(held) as string[]) : undefined,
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
    const isSameObject = before?.settings === tunable.settings;
    const isAsItWas = before && same(before.known, value) && !pageTuning().initial.has(path);
    const isRemade = before && same(before.initial, initial) && (!isSameObject || same(before.known, value));
    // A game may register a property again in every frame, and of a new object each time.
    if (before?.described === tunable.described && (isAsItWas || isRemade)) {
      Object.assign(before, { settings: tunable.settings, options: tunable.options });
      if (!isSameObject) this.applyWanted(path);
      return;
    }
    // A game that changes a property and registers it again has the last word.
    if (isSameObject && !same(before.known, value)) this.edits.delete(path);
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
    this.applyWanted(path);
    this.onAdded?.();
  }

  /** With `isLoading`, the hub is told even of no change, since it may be waiting to hear that the game loads the file. */
  private applyWanted(path: string, isLoading = false): void {
    const tunable = this.byPath.get(path);
    const isEdited = this.edits.has(path);
    const wanted =
      (isEdited ? this.edits : this.loaded).get(path) ?? (isEdited && isLoading ? tunable?.initial : undefined);
    if (!tunable) return;
    const failed = (error: unknown): void => this.notLoaded(`"${path}" of the tuning file`, error);
    try {
      const value = wanted === undefined ? present(tunable) : constrain(tunable, wanted);
      if (!same(value, present(tunable))) apply(tunable, value)?.catch(failed);
    } catch (error) {
      failed(error);
    }
    if (this.refresh(path, tunable) || (isLoading && !isEdited)) this.report(path, tunable);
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
