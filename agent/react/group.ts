import type { TunableOptions } from '../api';
import type { OfferOptions } from '../tunable';
import { pageTuning, type Tuner } from '../tuning/page-tuning';
import { assign, fits, type Settings, toFiled } from '../tuning/property';

type Options = Record<string, TunableOptions | undefined>;

const groups = new Map<string, Group>();

/** Components that name the same group and properties share them. They outlast those, so a value outlasts a remount. */
export function groupOf(name: string, defaults: object, options: object | undefined): Group {
  const key = JSON.stringify([name, Object.keys(defaults)]);
  const group = groups.get(key) ?? new Group(name, defaults as Settings, options as Options);
  groups.set(key, group);
  return group;
}

/** An edit changes a vector in place, and React must be given a new one. */
function copy(value: unknown): unknown {
  if (!Array.isArray(toFiled(value))) return value;
  return Array.isArray(value) ? [...value] : Object.assign(Object.create(Object.getPrototypeOf(value)), value);
}

const textOf = (value: unknown): string => {
  const filed = toFiled(value);
  return Object(filed) === filed && !Array.isArray(filed) ? '' : String(filed);
};

/** A text that changes when the code's values or ranges do. */
export function codeOf(defaults: object, options: object = {}): string {
  return JSON.stringify([Object.values(defaults).map(textOf), options]);
}

/** The values of one call of `useTuning`. The first render has them already, since many props count only then. */
class Group {
  /** What the scopes edit. */
  private settings: Settings = {};
  private shown: Settings = {};
  private code = '';
  private readonly renders = new Set<() => void>();
  private offeredTo = new WeakSet<Tuner>();
  private readonly filed = new Map<string, unknown>();

  constructor(
    private readonly name: string,
    private defaults: Settings,
    public options: Options = {},
  ) {
    this.reset();
    pageTuning().listeners.add(() => this.offer());
  }

  readonly read = (): Settings => this.shown;

  readonly subscribe = (render: () => void): (() => void) => {
    this.renders.add(render);
    return () => this.renders.delete(render);
  };

  /** The code's values change with a hot reload. The scope then applies its edits again. */
  follow(defaults: object, options: object = {}): void {
    if (codeOf(defaults, options) === this.code) return;
    Object.assign(this, { defaults, options });
    this.reset();
  }

  private reset(): void {
    this.code = codeOf(this.defaults, this.options);
    this.settings = Object.fromEntries(Object.entries(this.defaults).map(([key, value]) => [key, copy(value)]));
    this.offeredTo = new WeakSet();
    this.filed.clear();
    this.offer();
  }

  private offer(): void {
    const { name, settings, filed } = this;
    const { values, initial, live, disabled } = pageTuning();
    const properties: Record<string, OfferOptions> = {};
    const loaded: Settings = {};
    for (const [key, value] of Object.entries(this.defaults)) {
      const path = name ? `${name}/${key}` : key;
      const wanted = values.get(path);
      const isNumeric = [toFiled(value)].flat().every((part) => typeof part === 'number');
      if (!isNumeric && typeof value !== 'boolean' && !this.options[key]) continue;
      initial.set(path, value);
      properties[key] = { ...this.options[key], owner: 'react', onChange: () => this.changed(key) };
      if (wanted === filed.get(key) || !fits(wanted, value)) continue;
      filed.set(key, wanted);
      assign(settings, key, wanted);
      loaded[path] = wanted;
    }
    for (const scope of [disabled, live]) {
      if (!scope || this.offeredTo.has(scope)) continue;
      this.offeredTo.add(scope);
      scope.tune(name, settings, properties);
    }
    live?.loadTuning({ version: 1, values: loaded });
    this.show();
  }

  private changed(key: string): void {
    this.show();
    this.options[key]?.onChange?.();
  }

  /** What has not changed keeps its identity, so that effects which depend on it do not run. */
  private show(): void {
    const { settings, shown } = this;
    const isOld = (key: string): boolean =>
      settings[key] === shown[key] || (textOf(settings[key]) !== '' && textOf(settings[key]) === textOf(shown[key]));
    const keys = Object.keys(settings);
    if (keys.every(isOld)) return;
    this.shown = Object.fromEntries(keys.map((key) => [key, isOld(key) ? shown[key] : copy(settings[key])]));
    for (const render of this.renders) render();
  }
}
