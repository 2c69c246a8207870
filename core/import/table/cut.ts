import type { Row } from './rows';

/** Whether a file that ends with no line break was cut off in its last row. Many a whole file ends so too. */
export type Cut = 'certain' | 'possible' | undefined;

/** The rows before the last that show how its numbers are written. */
export const ROWS_COMPARED = 20;
/** Fewer show nothing. */
const LEAST_ROWS = 3;
/** A cut that costs precision makes a step this many times the largest before it. */
const JUMP = 4;
/** A number that is only shorter is suspect from this many digits fewer, which chance gives one in a thousand. */
const SUSPECT_DIGITS = 3;

const NUMBER = /^[-+]?\d+(?:[.,](\d*))?(e[-+]?\d+)?$/i;
const decimalsOf = (cell: string): number => NUMBER.exec(cell)?.[1]?.length ?? 0;
const numberOf = (cell: string): number => Number(cell.replace(',', '.'));

/** `before` are the rows above it, and `width` is how many cells the table has. */
export function cutIn(row: Row, before: Row[], width: number): Cut {
  const last = before.at(-1);
  if (!row.unfinished || !last) return undefined;
  if (row.width < Math.min(last.width, width)) return 'certain';
  const cell = row.cells.at(-1) ?? '';
  if (/^(-|[-\d.,]+e[-+]?|\([^)]*)$/i.test(cell)) return 'certain';
  const above = before.map(({ cells }) => cells[row.width - 1] ?? '');
  if (!above.every((each) => NUMBER.test(each))) return undefined;
  // It ends at the delimiter before a number that every other row has.
  if (row.cells.length < row.width) return above.length >= LEAST_ROWS ? 'certain' : undefined;
  if (!NUMBER.test(cell)) return undefined;
  if (/[.,]$/.test(cell)) return above.some((each) => /[.,]$/.test(each)) ? undefined : 'certain';
  return cutInNumber(cell, above, before);
}

function cutInNumber(cell: string, above: string[], before: Row[]): Cut {
  if (above.length < LEAST_ROWS) return undefined;
  const exponentOf = (text: string): number => NUMBER.exec(text)?.[2]?.length ?? 0;
  // %e writes every number with an exponent of two digits.
  if (above.every((each) => exponentOf(each) > exponentOf(cell))) return 'certain';
  const fewest = Math.min(...above.map(decimalsOf));
  const lost = fewest - decimalsOf(cell);
  // A writer that pads with zeros always writes as many decimals.
  const pads = before.some(({ cells }) => cells.some((each) => decimalsOf(each) === fewest && each.endsWith('0')));
  if (lost > 0 && pads && above.every((each) => decimalsOf(each) === fewest)) return 'certain';

  const previous = above[above.length - 1];
  const numbers = above.map(numberOf);
  const largestStep = Math.max(...numbers.slice(1).map((number, i) => Math.abs(number - numbers[i])));
  const jumps = Math.abs(numberOf(cell) - numberOf(previous)) > JUMP * largestStep;
  // A value may well drop to 0 in the last row.
  if (jumps && previous.startsWith(cell) && numberOf(cell) !== 0) return 'certain';
  const isShorter = cell.length < Math.min(...above.map(({ length }) => length));
  return lost >= SUSPECT_DIGITS || (jumps && isShorter) ? 'possible' : undefined;
}
