import { isObject } from './json';

/** How engines and their serialisers spell what JSON has no word for: numbers that are not finite, vectors, and "not set". */

/** C, Python and Godot write `nan` and `inf`, MSVC `-nan(ind)` and once `1.#INF00`, and .NET `∞`. */
const NON_FINITE = String.raw`[-+]?(?:nan(?:\(\w*\))?|inf(?:inity)?|∞|1\.#(?:inf|ind|[qs]nan)\d*)`;
const ONE_NON_FINITE = new RegExp(`^${NON_FINITE}$`, 'i');
const ANY_NON_FINITE = new RegExp(NON_FINITE, 'i');
const TOKENS = new RegExp(String.raw`\\.|"|(?<![\w.])${NON_FINITE}(?![\w.])`, 'gi');

function nonFiniteOf(word: string): number {
  if (/nan|ind/i.test(word)) return Number.NaN;
  return word.startsWith('-') ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
}

/** Bare, these are not JSON, and they come on the very line that shows the bug. Text inside strings stays as it is. */
export function quoteNonFinite(text: string): string {
  if (!ANY_NON_FINITE.test(text)) return text;
  let inString = false;
  return text.replace(TOKENS, (token) => {
    if (token === '"') inString = !inString;
    return inString || /^["\\]/.test(token) ? token : `"${nonFiniteOf(token)}"`;
  });
}

/** Vectors and quaternions, then rectangles, then colours. */
const PART_NAMES = [
  ['x', 'y', 'width', 'height'],
  ['x', 'y', 'z', 'w'],
  ['r', 'g', 'b', 'a'],
];

/**
 * `{x, y, z}` and its kin as a list, whatever the order and the case of its fields. Others, such as the `magnitude` of
 * Unity's, are passed over. Anything else is given back.
 */
export function listOfParts(given: unknown): unknown {
  if (!isObject(given)) return given;
  const partOf = (name: string): unknown =>
    name in given ? given[name] : given[name[0].toUpperCase() + name.slice(1)];
  let longest: unknown[] = [];
  for (const names of PART_NAMES) {
    const parts = names.map(partOf);
    const leading = parts.includes(undefined) ? parts.slice(0, parts.indexOf(undefined)) : parts;
    if (leading.length > longest.length) longest = leading;
  }
  return longest.length >= 2 ? longest : given;
}

/** Where only a vector can stand, it may also be `"(1, 2, 3)"`, which is what Godot's JSON makes of one. */
export function listOfVector(given: unknown): unknown {
  if (typeof given !== 'string') return listOfParts(given);
  const parts = /^\((.{1,200})\)$/.exec(given)?.[1].split(',');
  return parts?.map((part) => numberIn(part.trim())) ?? given;
}

function numberIn(word: string): number | undefined {
  if (ONE_NON_FINITE.test(word)) return nonFiniteOf(word);
  return word && !Number.isNaN(Number(word)) ? Number(word) : undefined;
}

/** A list of points as one flat list of their coordinates. */
export function flatCoordinates(given: unknown): unknown {
  if (!Array.isArray(given) || given.length === 0 || typeof given[0] === 'number') return given;
  const points = given.map(listOfVector);
  return points.every((point) => Array.isArray(point) && point.length === 3) ? points.flat() : given;
}

/** Serialisers write `null` for a field that is not set. `isUnset` picks the fields in which it means that. */
export function withoutNulls(given: unknown, isUnset: (field: string) => boolean = () => true): unknown {
  if (!isObject(given) || !Object.values(given).includes(null)) return given;
  return Object.fromEntries(Object.entries(given).filter(([field, value]) => value !== null || !isUnset(field)));
}
