/** JSON has no NaN or Infinity, and they are what a camera bug looks like, so they are written as strings. */
export function toJson(message: unknown, indent?: number): string {
  return JSON.stringify(
    message,
    (_key, value) => (typeof value === 'number' && !Number.isFinite(value) ? String(value) : value),
    indent,
  );
}

const NON_FINITE = new Map<unknown, number>([
  [null, Number.NaN],
  ['NaN', Number.NaN],
  ['Infinity', Number.POSITIVE_INFINITY],
  ['-Infinity', Number.NEGATIVE_INFINITY],
]);

/** The number that a JSON value stands for, if it stands for one. */
export function numberOf(value: unknown): number | undefined {
  return typeof value === 'number' ? value : NON_FINITE.get(value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
