import { useEffect, useSyncExternalStore } from 'react';
import type { TunableOptions } from '../api';
import { codeOf, groupOf } from './group';

/** `false` is as tunable as `true`, and `1` as `2`. */
type Widened<T> = { [Key in keyof T]: T[Key] extends boolean ? boolean : T[Key] extends number ? number : T[Key] };

/**
 * Makes values that are props or state into tunables, under the paths `group/property`. It gives the present values, and
 * renders again on an edit. `options` has ranges and choices for those that need them. With no scope it gives the defaults,
 * or what `applyTuning` was given.
 */
export function useTuning<T extends object>(
  group: string,
  defaults: T,
  options?: { [Key in keyof T]?: TunableOptions },
): Widened<T> {
  const tuned = groupOf(group, defaults, options);
  const code = codeOf(defaults, options);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `code` stands for objects that each render makes anew
  useEffect(() => tuned.follow(defaults, options), [tuned, code]);
  useEffect(() => {
    tuned.options = options ?? {};
  });
  return useSyncExternalStore(tuned.subscribe, tuned.read, tuned.read) as Widened<T>;
}
