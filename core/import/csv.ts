import { InputError, overLimit } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import { LIMITS } from '../../protocol/limits';
import type { Hello, LogMessage } from '../../protocol/messages';
import { RunGuard } from '../model/guard';
import type { InputFile, Source } from '../source';
import { atLine, firstLines, quoted, readLines } from './lines';
import type { ImportOptions } from './options';
import { PRESETS, type PresetName } from './presets';
import { Reading } from './reading';
import { parseGivenRoles } from './table/columns';
import { findHeader, type Header, isData } from './table/header';
import { RowReader } from './table/row-reader';
import { type Row, RowSplitter } from './table/rows';

/** Units are judged from these: half a minute at 60 frames a second, in which most cameras have turned. */
const SAMPLE_LINES = 2000;
const UNITS_PER_METER = new Map([
  ['m', 1],
  ['cm', 100],
  ['mm', 1000],
]);

/** Reads a table with a header, and a row for each pose. */
export async function readCsv(file: InputFile, options: ImportOptions = {}): Promise<Source> {
  const given = parseGivenRoles(options.columns);
  const header = findHeader(await firstLines(file, SAMPLE_LINES), given);
  const reading = new Reading(file, options, header.delimiter === '\t' ? 'TSV' : 'CSV');
  const preset = reading.assume('preset', ...guessPreset(header));
  try {
    for (const [role, name] of given)
      if (!header.roles[role]) throw new InputError(`no column is named ${quoted(name)}`);
    const reader = new RowReader(header, PRESETS[preset], reading);
    const hello = reading.hello(preset, UNITS_PER_METER.get(header.roles.x?.unit ?? ''));
    return { report: reading.report, messages: messagesOf(hello, header, reader, reading) };
  } catch (error) {
    throw atLine(header.row.line.number, error);
  }
}

function guessPreset({ unpacker, roles }: Header): [PresetName, reason: string] {
  const names = unpacker.header.join(' ').toLowerCase();
  if (/\bpos_x pos_y pos_z q_w\b/.test(names) && names.includes('timestamp'))
    return ['airsim', 'AirSim writes this header'];
  if (/\bp_rs_r_x|field\.pose/.test(names)) return ['ros', 'robotics data sets use this header'];
  if (/loc/i.test(roles.x?.name ?? '') && roles.pitch) return ['unreal', 'Unreal speaks of location, pitch and yaw'];
  return ['threejs', 'a table does not say which way is up'];
}

async function* messagesOf(
  hello: Hello,
  header: Header,
  reader: RowReader,
  reading: Reading,
): AsyncGenerator<LogMessage[]> {
  yield [hello];
  const splitter = new RowSplitter(header.delimiter);
  const guard = new RunGuard();
  /** Held back, since the next row may be another camera of the same frame. */
  let last: Frame | undefined;
  let lastRow: Row | undefined;
  for await (const lines of readLines(reading.file)) {
    const group: Frame[] = [];
    for (const line of lines) {
      if (line.number <= header.lastLine) continue;
      const start = splitter.open[0] ?? line;
      try {
        const row = splitter.push(line);
        if (!row || !isData(row, header.row)) continue;
        if (lastRow && isCutOff(row, lastRow, header.row)) {
          reading.cutOff(`in line ${line.number}`);
          continue;
        }
        lastRow = row;
        const frame = reader.frame(cellsOf(row, header));
        guard.admitFrame(frame);
        if (last && joinCameras(last, frame)) continue;
        if (last) group.push(last);
        last = frame;
      } catch (error) {
        const endsAtDelimiter =
          line.unfinished && line.text.trimEnd().length <= line.text.lastIndexOf(header.delimiter) + 1;
        if (!endsAtDelimiter || !last) throw atLine(start.number, error);
        reading.cutOff(`in line ${line.number}`);
      }
    }
    if (group.length > 0) yield group;
  }
  const [open] = splitter.open;
  if (open && splitter.open.length === 1 && open.unfinished) reading.cutOff(`in line ${open.number}`);
  else if (open) throw atLine(open.number, new InputError('a quote is never closed'));
  if (!last) throw new InputError('the table has a header and no rows');
  yield [last];
}

/** The file ends in this row, before its last cell or inside a number's sign or exponent or a vector's brackets. */
function isCutOff(row: Row, before: Row, header: Row): boolean {
  if (!row.unfinished) return false;
  if (row.width < Math.min(before.width, header.cells.length)) return true;
  return /^(-|[-\d.,]+e[-+]?|\([^)]*)$/i.test(row.cells.at(-1) ?? '');
}

function cellsOf(row: Row, { unpacker }: Header): string[] {
  const cells = unpacker.cells(row.cells);
  if (cells.length <= unpacker.header.length) return cells;
  throw new InputError(
    `the row has ${cells.length} cells and the header ${unpacker.header.length}: ` +
      'name every column, and put quotes around a cell that holds the delimiter',
  );
}

/** Rows of one time with different camera names are one frame. */
function joinCameras(frame: Frame, next: Frame): boolean {
  const { cameras } = frame;
  const camera = next.cameras?.[0];
  if (next.time !== frame.time || !camera || !cameras || cameras.some(({ name }) => name === camera.name)) return false;
  if (cameras.push(camera) > LIMITS.rowsPerFrame) throw overLimit('cameras in a frame', LIMITS.rowsPerFrame);
  for (const [name, value] of Object.entries(next.values ?? {})) {
    const differs = frame.values && Object.hasOwn(frame.values, name) && !Object.is(frame.values[name], value);
    frame.values = { ...frame.values, [differs ? `${camera.name}/${name}` : name]: value };
  }
  return true;
}
