import type { TunedValue } from '../../protocol/messages';
import { sameValue } from '../same-value';

export const TUNING_VERSION = 1;

/** By path. */
export type TunedValues = Record<string, TunedValue>;

/** Paths come from games and files, so one may be `constructor` or `__proto__`. */
export function valueAt(values: TunedValues, path: string): TunedValue | undefined {
  return Object.hasOwn(values, path) ? values[path] : undefined;
}

export function groupOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function differingPaths(a: TunedValues, b: TunedValues): string[] {
  return Object.keys({ ...a, ...b }).filter((path) => !sameValue(valueAt(a, path), valueAt(b, path)));
}

/** Sorted, with one line for each path, so that two people's changes merge in version control. */
function entryLines(values: TunedValues): string {
  const lines = Object.keys(values)
    .sort()
    .map((path) => `    ${JSON.stringify(path)}: ${inline(values[path])}`);
  return lines.length === 0 ? '{}' : `{\n${lines.join(',\n')}\n  }`;
}

/** As JSON on one line, with sorted keys. */
export function inline(value: unknown): string {
  // Each key of a camera path has a line too.
  if (Array.isArray(value) && typeof value[0] === 'object')
    return `[\n      ${value.map(inline).join(',\n      ')}\n    ]`;
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  fields.sort(([a], [b]) => (a < b ? -1 : 1));
  return `{ ${fields.map(([key, field]) => `${JSON.stringify(key)}: ${inline(field)}`).join(', ')} }`;
}

export function tuningJson(values: TunedValues): string {
  return `{\n  "values": ${entryLines(values)},\n  "version": ${TUNING_VERSION}\n}\n`;
}
