import { InputError, overLimit } from '../../../protocol/errors';
import { LIMITS } from '../../../protocol/limits';
import { type Line, quoted } from '../lines';
import { findRoles, type Role, type Roles, unitOf } from './columns';
import { Unpacker } from './packed';
import { DELIMITERS, type Row, RowSplitter } from './rows';

export interface Header {
  delimiter: string;
  row: Row;
  unpacker: Unpacker;
  roles: Roles;
  /** The first rows of data, unpacked. */
  sample: string[][];
  /** Rows start after this line: the header's, or that of a row of units below it. */
  lastLine: number;
}

/** How far down the header may be, below titles and comments. */
const MAX_TITLE_LINES = 100;
/** Room for a pose and a lens beside the most values that a run may have. */
const MAX_COLUMNS = LIMITS.series + 64;
/** Rows that are looked at to see whether a column is packed. */
const PACKED_SAMPLE = 20;

/** Blank rows, comments, and the header again where logs were joined. */
export function isData({ cells }: Row, header: Row): boolean {
  // A full row may start with `#DIV/0!` or a name such as `#1`, and must not vanish.
  const comment = /^(#\s|#$|\/\/)/.test(cells[0]) || (cells[0]?.startsWith('#') && cells.length < 3);
  if (cells.length === 0 || comment) return false;
  return cells.length !== header.cells.length || cells.some((cell, i) => cell !== header.cells[i]);
}

/** The header is the first line that, under some delimiter, names the three columns of a position. */
export function findHeader(lines: Line[], given: Map<Role, string>): Header {
  let nearest: { row: Row; roles: Roles } | undefined;
  let withoutNumbers: Header | undefined;
  for (const [at, line] of lines.slice(0, MAX_TITLE_LINES).entries()) {
    const candidates: Header[] = [];
    for (const delimiter of DELIMITERS) {
      const [row] = splitRows([line], delimiter);
      // Spaces part only a line with no other delimiter, or any title that mentions x, y and z would pass.
      if (!row || row.cells.length < 2 || (delimiter === ' ' && /[,;|]/.test(line.text))) continue;
      if (row.cells.length > MAX_COLUMNS) throw overLimit('series', LIMITS.series);
      const below = (count: number): string[][] =>
        splitRows(lines.slice(at + 1, at + 1 + count), delimiter).flatMap((next) =>
          isData(next, row) ? [next.cells] : [],
        );
      const names = row.cells.map(unescapeCell);
      if (/^(#|\/\/)$/.test(names[0]) && delimiter === ' ') names.shift();
      const unpacker = new Unpacker(names, below(PACKED_SAMPLE));
      const roles = findRoles(unpacker.header, given);
      const best = nearest ? Object.keys(nearest.roles).length : at === 0 && delimiter !== ' ' ? -1 : 0;
      if (Object.keys(roles).length > best) nearest = { row, roles };
      if (!hasPosition(roles)) continue;
      candidates.push({
        delimiter,
        row,
        lastLine: line.number,
        unpacker,
        roles,
        sample: below(lines.length).map((cells) => unpacker.cells(cells)),
      });
    }
    // A title can name the columns too, but then the real header follows it, and not numbers.
    const header = candidates.find(
      ({ sample, roles }) =>
        sample.some((cells) => /\d/.test(cells[roles.z?.index ?? 0] ?? '')) &&
        !hasPosition(findRoles(sample[0], given)),
    );
    withoutNumbers = candidates[0] ?? withoutNumbers;
    if (header) return withUnitsRow(header, lines[at + 1]);
  }
  if (withoutNumbers) return withoutNumbers;
  throw nearest ? lacksPosition(nearest.row, nearest.roles) : new InputError(notATable(lines[0]));
}

function withUnitsRow(header: Header, next: Line | undefined): Header {
  const cells = (next && splitRows([next], header.delimiter)[0]?.cells) ?? [];
  const units = Object.values(header.roles).map((column) => ({ column, unit: unitOf(cells[column.index] ?? '') }));
  const noNumbers = units.every(({ column }) => !/\d/.test(cells[column.index] ?? ''));
  if (!next || !noNumbers || !units.some(({ unit }) => unit)) return header;
  for (const { column, unit } of units) column.unit ??= unit;
  return { ...header, lastLine: next.number, sample: header.sample.slice(1) };
}

function hasPosition({ x, y, z }: Roles): boolean {
  return Boolean(x && y && z);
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

function lacksPosition(row: Row, roles: Roles): InputError {
  const missing = (['x', 'y', 'z'] as const).filter((axis) => !roles[axis]);
  const example = missing.map((axis) => `${axis}=NAME`).join(',');
  return new InputError(
    `not a table of camera poses: line ${row.line.number}, ${quoted(row.line.text)}, names no column for the position's ` +
      `${missing.join(', ')}. Add a header such as time,x,y,z`,
    `or name the columns with --columns ${example}`,
  );
}

function notATable(line: Line | undefined): string {
  return `not a camera log, a table of poses, a trajectory, a glTF or a recording: it starts ${quoted(line?.text ?? '')}`;
}

/** Takes off the apostrophe that keeps a spreadsheet from running a cell as a formula. */
export function unescapeCell(cell: string): string {
  return cell.replace(/^'(?='*[=+\-@\t\r])/, '');
}
