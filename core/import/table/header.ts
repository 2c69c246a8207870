import { InputError, overLimit } from '../../../protocol/errors';
import { LIMITS } from '../../../protocol/limits';
import { type Line, quoted } from '../lines';
import { findRoles, type Role, type Roles } from './columns';
import { Unpacker } from './packed';
import { DELIMITERS, type Row, RowSplitter } from './rows';

export interface Header {
  delimiter: string;
  row: Row;
  unpacker: Unpacker;
  roles: Roles;
  /** The first rows of data, unpacked. */
  sample: string[][];
}

/** How far down the header may be, below titles and comments. */
const MAX_TITLE_LINES = 100;
/** Room for a pose and a lens beside the most values that a run may have. */
const MAX_COLUMNS = LIMITS.series + 64;
/** Rows that are looked at to see whether a column is packed. */
const PACKED_SAMPLE = 20;

/** Blank rows, comments, and the header again where logs were joined. */
export function isData({ cells }: Row, header: Row): boolean {
  if (cells.length === 0 || /^(#|\/\/)/.test(cells[0])) return false;
  return cells.length !== header.cells.length || cells.some((cell, i) => cell !== header.cells[i]);
}

/** The header is the first line that, under some delimiter, names the three columns of a position. */
export function findHeader(lines: Line[], given: Map<Role, string>): Header {
  let nearest: { row: Row; roles: Roles } | undefined;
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
      if (!nearest || Object.keys(roles).length > Object.keys(nearest.roles).length) nearest = { row, roles };
      if (!hasPosition(roles)) continue;
      candidates.push({
        delimiter,
        row,
        unpacker,
        roles,
        sample: below(lines.length).map((cells) => unpacker.cells(cells)),
      });
    }
    // A title can name the columns too, but then the real header follows it.
    const header = candidates.find(({ sample }) => !sample[0] || !hasPosition(findRoles(sample[0], given)));
    if (header) return header;
  }
  throw new InputError(nearest ? lacksPosition(nearest.row, nearest.roles) : notATable(lines[0]));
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

function lacksPosition(row: Row, roles: Roles): string {
  const missing = (['x', 'y', 'z'] as const).filter((axis) => !roles[axis]);
  const example = missing.map((axis) => `${axis}=NAME`).join(',');
  return (
    `not a table of camera poses: line ${row.line.number}, ${quoted(row.line.text)}, names no column for the position's ` +
    `${missing.join(', ')}. Add a header such as time,x,y,z, or name the columns with --columns ${example}`
  );
}

function notATable(line: Line | undefined): string {
  return `not a camera log, a table of poses, a trajectory, a glTF or a recording: it starts ${quoted(line?.text ?? '')}`;
}

/** Takes off the apostrophe that keeps a spreadsheet from running a cell as a formula. */
export function unescapeCell(cell: string): string {
  return cell.replace(/^'(?='*[=+\-@\t\r])/, '');
}
