import type { Reading } from '../reading';

/** The number in a cell, or `undefined` when it holds none. */
export type NumberReader = (cell: string) => number | undefined;

/** The finite numbers of a column in the file's first rows. */
export type Sampler = (column: { index: number }) => number[];

const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** With a single mark, such as 1,234, this could as well be a fraction. */
const GROUPED = {
  ',': /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/,
  '.': /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
};
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const SPACE_GROUPED = /^[-+]?\d{1,3}([\s'’]\d{3})+([.,]\d*)?$/;
/** As C, C#, JavaScript, Python and old versions of MSVC print them. */
const NOT_A_NUMBER = /^[-+]?(nan(\(\w*\))?|1[.,]#(ind|qnan|snan)0*)$/i;
const INFINITE = /^[-+]?(inf(inity)?|∞|1[.,]#inf0*)$/i;
/** No number is longer, and the patterns above need not run over a cell of megabytes. */
const MAX_LENGTH = 400;

/** `groupMark` settles only what could be read both ways. */
export function numberReader(groupMark?: ',' | '.'): NumberReader {
  return (cell) => {
    if (cell.length > MAX_LENGTH) return undefined;
    if (groupMark !== '.' && PLAIN.test(cell)) return Number(cell);
    let text = cell.replace(/^−/, '-');
    if (NOT_A_NUMBER.test(text)) return Number.NaN;
    if (INFINITE.test(text)) return text.startsWith('-') ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
    if (SPACE_GROUPED.test(text)) text = text.replace(/[\s'’]/g, '');
    for (const mark of [',', '.'] as const) {
      if (GROUPED[mark].test(text) && (mark === groupMark || !AMBIGUOUS.test(text))) {
        text = text.replaceAll(mark, '');
        break;
      }
    }
    text = text.replace(',', '.');
    return PLAIN.test(text) ? Number(text) : undefined;
  };
}

export function samplerOf(sample: string[][], read = numberReader()): Sampler {
  return ({ index }) => sample.map((row) => read(row[index] ?? '') ?? Number.NaN).filter(Number.isFinite);
}

/** Learns from some cells what 1,234 and 1.234 mean in this file. */
export function learnNumbers(cells: string[], reading: Reading): NumberReader {
  const read = numberReader();
  const marked = cells.filter((cell) => /[.,]/.test(cell) && Number.isFinite(read(cell)));
  const doubtful = marked.filter((cell) => AMBIGUOUS.test(cell));
  const decimalMarks = new Set(marked.filter((cell) => !AMBIGUOUS.test(cell)).map(decimalMarkOf));
  const withComma = doubtful.find((cell) => cell.includes(','));
  let decimal = reading.options.decimal;
  if (withComma && decimalMarks.size !== 1) {
    const guess = decimalMarks.size === 0 && doubtful.some((cell) => cell.includes('.')) ? 'point' : 'comma';
    decimal = reading.assume('decimal', guess, `${withComma} could be a fraction or have a thousands mark`);
    if (decimalMarks.size === 2) reading.doubt('decimal');
    // Where both marks are seen in fractions, neither is taken for a thousands mark.
    if (decimalMarks.size === 2 && !reading.options.decimal) return read;
  } else if (decimalMarks.size === 1) {
    decimal ??= decimalMarks.has(',') ? 'comma' : 'point';
  }
  return decimal ? numberReader(decimal === 'comma' ? '.' : ',') : read;
}

function decimalMarkOf(cell: string): string {
  if (GROUPED[','].test(cell)) return '.';
  return cell.includes(',') || GROUPED['.'].test(cell) ? ',' : '.';
}
