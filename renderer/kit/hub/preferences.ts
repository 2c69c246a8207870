import { create } from 'zustand';
import { request, useHub } from './connection';

/** A drag changes a preference many times, and it is stored once. */
const SAVE_MS = 300;

const useChanged = create<Record<string, unknown>>(() => ({}));
const timers = new Map<string, ReturnType<typeof setTimeout>>();

interface Preference<T> {
  get(): T;
  set(value: T): void;
  use(): T;
  subscribe(listener: () => void): () => void;
}

/**
 * A choice of the user's that the hub keeps in its settings, where it does not depend on the page's port.
 * If the shape of its value ever changes, it needs a new key.
 */
export function preference<T>(key: string, fallback: T): Preference<T> {
  const get = (): T => {
    const stored = useHub.getState().state?.preferences[key];
    // The first reading is kept, so that the value stays the same object while the hub's state is renewed.
    if (!(key in useChanged.getState()) && stored !== undefined) useChanged.getState()[key] = stored;
    return (useChanged.getState()[key] as T | undefined) ?? fallback;
  };
  return {
    get,
    use: () => useChanged(get),
    subscribe: (listener) => useChanged.subscribe((now, before) => now[key] !== before[key] && listener()),
    set(value) {
      useChanged.setState({ [key]: value });
      clearTimeout(timers.get(key));
      timers.set(
        key,
        setTimeout(() => request('setPreference', { key, value }).catch(() => {}), SAVE_MS),
      );
    },
  };
}

export function toggleIn(list: Preference<string[]>, key: string): void {
  const keys = list.get();
  list.set(keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key]);
}
