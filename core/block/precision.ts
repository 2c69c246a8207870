import type { Frame, Value } from '../../protocol/frame';
import { type FieldType, FRAME_TABLE, TABLES, type Table, VALUE_TABLE } from '../../protocol/tables';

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
function shortestSingle(stored: number, type: FieldType): number {
  if (Number.isInteger(stored) || !Number.isFinite(stored) || !narrows(stored, type)) return stored;
  if (Math.fround(stored) !== stored) return stored;
  for (let digits = 6; digits < 9; digits++) {
    const decimal = Number(stored.toPrecision(digits));
    if (Math.fround(decimal) === stored) return decimal;
  }
  return Number(stored.toPrecision(9));
}

/** For writing as text: each number that was stored in 32 bits becomes its shortest decimal, 0.1 for 0.10000000149. */
export function tidyFrame(frame: Frame): Frame {
  const tidy = tidyRow(frame, FRAME_TABLE);
  for (const table of TABLES) {
    const list = tidy[table.list];
    if (table === FRAME_TABLE || !list) continue;
    tidy[table.list] =
      table === VALUE_TABLE
        ? Object.fromEntries(Object.entries(list).map(([name, value]) => [name, tidyValue(value)]))
        : (list as object[]).map((row) => tidyRow(row, table));
  }
  return tidy as unknown as Frame;
}

function tidyValue(value: Value): Value {
  return typeof value === 'number' ? shortestSingle(value, 'measure') : value;
}

function tidyRow(row: object, table: Table): Record<string, unknown> {
  const tidy: Record<string, unknown> = { ...row };
  for (const { name, type } of table.fields) {
    const value = tidy[name];
    if (type !== 'single' || value === undefined) continue;
    tidy[name] = Array.isArray(value)
      ? value.map((part) => shortestSingle(part, type))
      : shortestSingle(value as number, type);
  }
  return tidy;
}
