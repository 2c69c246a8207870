import type { FieldType } from '../../protocol/tables';

/** Below this, 32 bits keep a number to better than 0.001. Above it, a `measure` keeps all 64. */
const SMALL = 16_384;
/** The smallest magnitude that 32 bits hold with full precision. */
const TINY = 2 ** -126;

function narrows(value: number, type: FieldType): boolean {
  return type === 'single' || (type === 'measure' && Math.abs(value) < SMALL && Math.abs(value) >= TINY);
}

/** The number as a field of this type stores it. */
export function narrow(value: number, type: FieldType): number {
  return narrows(value, type) ? Math.fround(value) : value;
}

/** The shortest decimal that is stored as this same number. */
export function shortestSingle(stored: number, type: FieldType): number {
  if (Number.isInteger(stored) || !Number.isFinite(stored) || !narrows(stored, type)) return stored;
  for (let digits = 6; digits < 9; digits++) {
    const decimal = Number(stored.toPrecision(digits));
    if (Math.fround(decimal) === stored) return decimal;
  }
  return Number(stored.toPrecision(9));
}
