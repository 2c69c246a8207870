import { create } from 'zustand';
import { sameValue } from '../../../core/same-value';
import { request, useHub } from './connection';

/** The values as this window has them: the hub's, but for those whose change is still on its way there. */
const useValues = create<Record<string, unknown>>(() => ({}));
const unconfirmed = new Map<string, number>();

export interface Preference<T> {
  get(): T;
  set(value: T): void;
  use(): T;
  subscribe(listener: () => void): () => void;
}

/** A value stays the same object for as long as it is the same. */
function takeFromHub(): void {
  const stored = Object.entries(useHub.getState().state?.preferences ?? {});
  const values = useValues.getState();
  const changed = stored.filter(([key, value]) => !unconfirmed.get(key) && !sameValue(value, values[key]));
  if (changed.length > 0) useValues.setState(Object.fromEntries(changed));
}

useHub.subscribe(takeFromHub);

/**
 * A choice of the user's that the hub keeps in its settings, and that all its windows share. Of a list, the hub keeps
 * what another window has added or removed meanwhile. If the shape of its value ever changes, it needs a new key.
 */
export function preference<T>(key: string, fallback: T): Preference<T> {
  const get = (): T => (useValues.getState()[key] as T | undefined) ?? fallback;
  const count = (by: number): unknown => unconfirmed.set(key, (unconfirmed.get(key) ?? 0) + by);
  return {
    get,
    use: () => useValues(get),
    subscribe: (listener) => useValues.subscribe((now, before) => now[key] !== before[key] && listener()),
    set(value) {
      const was = Array.isArray(value) ? (get() as unknown[]) : undefined;
      count(1);
      useValues.setState({ [key]: value });
      // With no hub, the window keeps its own value.
      request('setPreference', { key, value, was }).then(
        () => {
          count(-1);
          takeFromHub();
        },
        () => {},
      );
    },
  };
}

export function toggleIn(list: Preference<string[]>, key: string): void {
  list.set(toggled(list.get(), key));
}

export function toggled(keys: string[], key: string): string[] {
  return keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key];
}
