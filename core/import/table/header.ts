import { InputError, overLimit } from '../../../protocol/errors';
import { LIMITS } from '../../../protocol/limits';
import { type Line, quoted } from '../lines';
import { type Column, columnsOf, findRoles, type Given, hasPosition } from './columns';
import { unitOf } from './names';
import { numberReader } from './numbers';
import { Unpacker } from './packed';
import { DELIMITERS, type Row, RowSplitter } from './rows';

/** How a table lies in its file. */
export interface Table {
  delimiter: string;
  /** The row of names, if it has one. */
  header?: Row;
  /** It has no header, or one in a comment, as files of bare numbers do. */
  isBare: boolean;
  unpacker: Unpacker;
  columns: Column[];
  /** The first rows of data, unpacked. */
  sample: string[][];
  /** Rows start after this line. */
  lastLine: number;
}

/** How far down the header may be, below titles and comments. */
const MAX_TITLE_LINES = 100;
/** Room for a pose and a lens beside the most values that a run may have. */
const MAX_COLUMNS = LIMITS.series + 64;
/** Titles and a header have no more, and a hundred wide rows of text would take seconds to try as names. */
const MAX_CELLS_TRIED = 3 * MAX_COLUMNS;
/** Rows that are looked at to see whether a line that may be the header has packed columns under it. */
const PACKED_SAMPLE = 20;
/** Rows of units, types or descriptions under the header. */
const MAX_UNIT_ROWS = 3;
/** A row of poses has at least a position's. */
const LEAST_NUMBERS = 3;

const readNumber = numberReader();
const countNumbers = (cells: string[]): number => cells.filter((cell) => readNumber(cell) !== undefined).length;
/** With the parts of its vectors. */
const numbersIn = ({ cells }: Row): number => countNumbers(new Unpacker(cells, [cells]).cells(cells));
/** A number, a date, or a vector in one cell. */
const isDatum = (cell: string): boolean => /^[-+−([\s.]*\d|=\s*-?\d/.test(cell) || readNumber(cell) !== undefined;

/** Not blank rows, comments, or the header again where logs were joined. */
export function isData({ cells, line }: Row, { header, isBare }: Pick<Table, 'header' | 'isBare'>): boolean {
  if (cells.length === 0 || /^(#\s|#$|\/\/|```)/.test(cells[0])) return false;
  // A full row may start with `#DIV/0!` or a name such as `#1`, and must not vanish.
  if (cells[0].startsWith('#') && (cells.length < 3 || (isBare && !/^#\w+\//.test(cells[0])))) return false;
  if (line.text === header?.line.text) return false;
  return cells.length !== header?.cells.length || cells.some((cell, i) => cell !== header.cells[i]);
}

/** Finds a table by a header that names a position, or else by its rows of numbers. */
export function findTable(lines: Line[], given: Given[]): Table {
  const byName = given.filter(([, word]) => !/^\d+$/.test(word));
  const namesPosition = (columns: Column[]): boolean => hasPosition(findRoles(columns, byName).roles);
  let header: Table | undefined;
  let cellsTried = 0;
  let withoutNumbers: Table | undefined;
  for (const [at, line] of lines.slice(0, MAX_TITLE_LINES).entries()) {
    // A title can name the columns too, but then the real header follows it before any numbers do.
    if (header && (splitRows([line], header.delimiter)[0]?.cells.some(isDatum) ?? true)) break;
    let found: Table | undefined;
    for (const delimiter of DELIMITERS) {
      const [row] = splitRows([line], delimiter);
      // Spaces part only a line with no other delimiter, or any title that mentions x, y and z would pass.
      if (!row || row.cells.length < 2 || (delimiter === ' ' && /[,;|]/.test(line.text))) continue;
      if (row.cells.length > MAX_COLUMNS) throw overLimit('series', LIMITS.series);
      if (numbersIn(row) > row.cells.length / 2) continue;
      cellsTried += row.cells.length;
      if (cellsTried > MAX_CELLS_TRIED) continue;
      const start = tableUnder(lines.slice(0, at + 1 + PACKED_SAMPLE), at, delimiter);
      if (!namesPosition(start.columns)) continue;
      const table = tableUnder(lines, at, delimiter);
      const z = findRoles(table.columns, byName).roles.z?.index ?? 0;
      const hasNumbers = table.sample.some((cells) => isDatum(cells[z] ?? ''));
      if (!hasNumbers) withoutNumbers = table;
      // Words in a comment are a header only if there is one for each number.
      else if (!table.isBare || delimiter !== ' ' || table.sample[0].length === table.columns.length) found ??= table;
    }
    // A comment under a header does not replace it.
    if (found && (!header || header.isBare || !found.isBare)) header = found;
  }
  const named = header ?? (withoutNumbers?.isBare ? undefined : withoutNumbers);
  const table = named ?? tableOfNumbers(lines) ?? withoutNumbers;
  if (table) return table;
  throw new InputError(
    `not a camera log, a table of poses, a trajectory, a glTF or a recording: it starts ${quoted(lines[0]?.text ?? '')}`,
  );
}

function tableUnder(lines: Line[], at: number, betweenNames: string): Table {
  const [header] = splitRows([lines[at]], betweenNames);
  const isBare = /^(#|\/\/)/.test(header.cells[0]) || (betweenNames === ' ' && /[#%]$/.test(header.cells[0]));
  const names = header.cells.map(unescapeCell);
  if (/[#%/]$/.test(names[0]) && betweenNames === ' ') names.shift();
  const delimiter = delimiterOfRows(lines.slice(at + 1, at + 2), names, betweenNames);
  const rows = splitRows(lines.slice(at + 1), delimiter).filter((row) => isData(row, { header, isBare }));
  const firstDatum = rows.slice(0, MAX_UNIT_ROWS + 1).findIndex(({ cells }) => cells.some(isDatum));
  const unitRows = rows.slice(0, Math.max(firstDatum, 0));
  const above = splitRows(lines.slice(Math.max(0, at - 1), at), betweenNames)[0]?.cells ?? [];
  const table = withSample(withGroups(names, above), rows.slice(unitRows.length));
  for (const { cells } of unitRows) {
    const units = table.unpacker.cells(cells).map(unitOf);
    for (const column of table.columns) column.unit ??= units[column.index];
  }
  return { ...table, delimiter, header, isBare, lastLine: (unitRows.at(-1) ?? header).line.number };
}

/** A logger's header is typed apart from its rows, and so may have spaces where they have commas. */
function delimiterOfRows(firstRow: Line[], names: string[], betweenNames: string): string {
  const cellsBy = (delimiter: string): string[] => splitRows(firstRow, delimiter)[0]?.cells ?? [];
  const fits = (cells: string[]): boolean => cells.length === names.length && countNumbers(cells) >= LEAST_NUMBERS;
  if (cellsBy(betweenNames).length > 1) return betweenNames;
  return DELIMITERS.find((delimiter) => fits(cellsBy(delimiter))) ?? betweenNames;
}

/** Motion capture writes `Rotation` and `Position` in a row over `X,Y,Z,W,X,Y,Z`. A merged cell names those after it too. */
function withGroups(names: string[], above: string[]): string[] {
  const isAxis = (name: string): boolean => /^[xyzw]$/i.test(name);
  const axes = names.filter(isAxis);
  if (new Set(axes).size === axes.length || above.length < 2) return names;
  return names.map((name, i) =>
    isAxis(name) ? `${above.slice(0, i + 1).findLast(Boolean) ?? ''} ${name}`.trim() : name,
  );
}

function withSample(names: string[], rows: Row[]): Pick<Table, 'unpacker' | 'columns' | 'sample'> {
  const cells = rows.map((row) => row.cells);
  const unpacker = new Unpacker(names, cells);
  return { unpacker, columns: columnsOf(unpacker.header), sample: cells.map((row) => unpacker.cells(row)) };
}

/** The delimiter is the one that finds the most numbers. A row of as many names just above them is their header. */
function tableOfNumbers(lines: Line[]): Table | undefined {
  const [best] = DELIMITERS.map((delimiter) => {
    const rows = splitRows(lines.slice(0, MAX_TITLE_LINES + 1), delimiter).filter(
      (row) => isData(row, { isBare: true }) && numbersIn(row) >= Math.max(LEAST_NUMBERS, row.cells.length / 3),
    );
    return { delimiter, rows, numbers: rows.reduce((sum, row) => sum + numbersIn(row), 0) };
  }).sort((a, b) => b.numbers - a.numbers);
  const { delimiter, rows } = best;
  // pandas numbers columns that have no names. Fewer than a pose's could be a row of data.
  const isNumbering = (row: Row): boolean => row.cells.length >= 7 && row.cells.every((cell, i) => cell === String(i));
  const first = rows.find((row) => !isNumbering(row));
  if (!first) return undefined;
  if (first.cells.length > MAX_COLUMNS) throw overLimit('series', LIMITS.series);
  const start = lines.indexOf(first.line);
  // A tracker that is starting up fills only some of a row.
  const isPartial = ({ cells, width }: Row): boolean => width === first.width && cells.some(isDatum);
  const top = lines.indexOf((splitRows(lines.slice(0, start), delimiter).find(isPartial) ?? first).line);
  for (let at = Math.max(0, top - 1 - MAX_UNIT_ROWS); at < top; at++) {
    const [row] = splitRows([lines[at]], delimiter);
    if (!row || row.cells.length < LEAST_NUMBERS || row.cells.some((cell) => readNumber(cell) !== undefined)) continue;
    const table = tableUnder(lines, at, delimiter);
    const fits = table.isBare
      ? table.columns.length === table.sample[0]?.length
      : row.cells.length >= first.cells.length;
    if (fits && table.sample[0]?.some(isDatum)) return table;
  }
  const data = splitRows(lines.slice(start), delimiter).filter((row) => isData(row, { isBare: true }));
  const names = first.cells.map(() => '');
  return { ...withSample(names, data), delimiter, isBare: true, lastLine: first.line.number - 1 };
}

function splitRows(lines: Line[], delimiter: string): Row[] {
  const splitter = new RowSplitter(delimiter);
  const rows: Row[] = [];
  for (const line of lines) {
    // The reader proper reports an open quote, with its line.
    if (splitter.open.length === MAX_TITLE_LINES) break;
    const row = splitter.push(line);
    if (row) rows.push(row);
  }
  return rows;
}

/** Takes off the apostrophe that keeps a spreadsheet from running a cell as a formula. */
export function unescapeCell(cell: string): string {
  return cell.replace(/^'(?='*[=+\-@\t\r])/, '');
}
