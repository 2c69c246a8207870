/** Paths come from JSON files, where the compiler cannot see them. */

export function checkChoice(what: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) throw new RangeError(`${what} is "${value}", but must be one of ${choices.join(', ')}`);
}

export function checkNumbers(what: string, value: unknown, count: number): void {
  if (Array.isArray(value) && value.length === count && value.every(Number.isFinite)) return;
  throw new RangeError(`${what} must be ${count} finite numbers`);
}
