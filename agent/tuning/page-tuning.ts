import type { Scope } from '../api';

export type Tuner = Pick<Scope, 'tune' | 'loadTuning'>;

/** Where `applyTuning`, `useTuning` and the scopes meet. They may be in several bundles, of several versions, so this stays small. */
export interface PageTuning {
  /** By path: what `applyTuning` was given. */
  values: Map<string, unknown>;
  /** By path: the value in the game's code, where the property may no longer hold it. */
  initial: Map<string, unknown>;
  /** The newest scope that records, and the newest that is switched off. */
  live?: Tuner;
  disabled?: Tuner;
  /** They hear of new values and new scopes. */
  listeners: Set<() => void>;
}

const KEY = Symbol.for('camscope.tuning');

export function pageTuning(): PageTuning {
  const page = globalThis as { [KEY]?: PageTuning };
  page[KEY] ??= { values: new Map(), initial: new Map(), listeners: new Set() };
  return page[KEY];
}

export function announce(news: Pick<PageTuning, 'live' | 'disabled'>): void {
  for (const listener of Object.assign(pageTuning(), news).listeners) listener();
}
