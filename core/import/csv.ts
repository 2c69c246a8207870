import { InputError, overLimit } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import { LIMITS } from '../../protocol/limits';
import type { Hello, LogMessage } from '../../protocol/messages';
import { RunGuard } from '../model/guard';
import { restartText } from '../model/stretches';
import type { InputFile, Source } from '../source';
import { betterPresets, type Pose, standardPoses } from './levelling';
import { atLine, firstLines, readLines } from './lines';
import type { ImportOptions } from './options';
import { PRESETS, type PresetName } from './presets';
import { Reading } from './reading';
import { parseGiven } from './table/columns';
import { guessPreset, unitsPerMeter } from './table/conventions';
import { cutIn, ROWS_COMPARED } from './table/cut';
import { findTable, isData, type Table } from './table/header';
import { declareLayout, findLayout, type Layout } from './table/layout';
import { RowReader } from './table/row-reader';
import { type Row, RowSplitter } from './table/rows';
import { thinned } from './table/shapes';

/** Units are judged from these: half a minute at 60 frames a second, in which most cameras have turned. */
export const SAMPLE_LINES = 2000;
/** Of those, these many are read with each preset, to see which levels the horizon. */
const TRIED_ROWS = 100;

/** A table whose columns have been made out. It may still be refused. */
export interface FoundTable {
  table: Table;
  layout: Layout;
  reading: Reading;
}

/** Reads a table with a row for each pose, be it a CSV or a trajectory of bare numbers. */
export async function readCsv(file: InputFile, options: ImportOptions = {}): Promise<Source> {
  return readTable(await lookAtTable(file, options)).source;
}

export async function lookAtTable(file: InputFile, options: ImportOptions): Promise<FoundTable> {
  const given = parseGiven(options.columns);
  const table = findTable(await firstLines(file, SAMPLE_LINES), given);
  const layout = findLayout(table, given, file.name, options.device);
  const format = layout.trajectory ? `${layout.trajectory} trajectory` : table.delimiter === '\t' ? 'TSV' : 'CSV';
  return { table, layout, reading: new Reading(file, options, format) };
}

export function readTable(found: FoundTable): { source: Source; reader: RowReader } {
  const { table, layout, reading } = found;
  const preset = reading.assume('preset', ...guessPreset(table, layout));
  try {
    declareLayout(table, layout, reading);
    const reader = new RowReader(table, layout, PRESETS[preset], reading);
    const poses = triedPoses(found, preset);
    const hello = reading.hello(preset, unitsPerMeter(layout, preset, poses, reading));
    const better = betterPresets(preset, reading.options.preset !== undefined, (other) =>
      standardPoses(other === preset ? poses : triedPoses(found, other), PRESETS[other].space),
    );
    if (better) reading.suggest('preset', better);
    return { source: { report: reading.report, messages: messagesOf(hello, found, reader) }, reader };
  } catch (error) {
    throw table.header ? atLine(table.header.line.number, error) : error;
  }
}

/** Some of the first rows, as a preset reads them. What is wrong with a row is for the reading proper to say. */
function triedPoses({ table, layout, reading }: FoundTable, preset: PresetName): Pose[] {
  const sample = thinned(table.sample, TRIED_ROWS);
  // Rows that are left out would throw a guess at the time's unit.
  const timeUnit = reading.assumed('timeUnit')?.value as ImportOptions['timeUnit'];
  const trial = new Reading(reading.file, { ...reading.options, timeUnit }, reading.report.format);
  const reader = new RowReader({ ...table, sample }, layout, PRESETS[preset], trial);
  return sample.flatMap((cells) => {
    try {
      const { time, cameras } = reader.frame(cells);
      return cameras ? { ...cameras[0], time } : [];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

async function* messagesOf(hello: Hello, found: FoundTable, reader: RowReader): AsyncGenerator<LogMessage[]> {
  const { table, layout, reading } = found;
  yield [hello];
  const splitter = new RowSplitter(table.delimiter);
  const guard = new RunGuard();
  /** Held back, since the next row may be another camera of the same frame. */
  let last: Frame | undefined;
  const before: Row[] = [];
  const restarts = { first: '', count: 0 };
  for await (const lines of readLines(reading.file)) {
    const group: Frame[] = [];
    for (const line of lines) {
      if (line.number <= table.lastLine) continue;
      const start = splitter.open[0] ?? line;
      try {
        const row = splitter.push(line);
        if (!row || !isData(row, table)) continue;
        const cut = cutIn(row, before, table.header?.cells.length ?? row.width + 1);
        if (cut === 'certain') {
          reading.cutOff(`in line ${line.number}`);
          continue;
        }
        if (cut) reading.warn(`the file may be cut off inside its last number, in line ${line.number}`);
        if (before.push(row) > ROWS_COMPARED) before.shift();
        const frame = reader.frame(cellsOf(row, found));
        guard.admitFrame(frame);
        if (frame.clockRestart !== undefined && restarts.count++ === 0) restarts.first = restartText(frame);
        const isSameFrame = frame.time === last?.time || (layout.takesTurns && frame.clockRestart === undefined);
        if (last && isSameFrame && joinCameras(last, frame)) continue;
        if (last) group.push(last);
        last = frame;
      } catch (error) {
        const endsAtDelimiter =
          line.unfinished && line.text.trimEnd().length <= line.text.lastIndexOf(table.delimiter) + 1;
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
  if (restarts.count > 0)
    reading.warn(
      restarts.first +
        (restarts.count > 1 ? `; it does so ${restarts.count > 2 ? `${restarts.count - 1} times` : 'once'} more` : ''),
    );
  yield [last];
}

function cellsOf(row: Row, { table, layout }: FoundTable): string[] {
  const cells = table.unpacker.cells(row.cells);
  const { length } = table.columns;
  // Where only its place tells what a number is, one that is missing shifts the rest.
  const isPlaced = layout.trajectory !== undefined || (!table.header && table.delimiter === ' ');
  if (cells.length === length || (cells.length < length && !isPlaced)) return cells;
  if (table.isBare) throw new InputError(`the table has ${length} numbers a row, and this row has ${cells.length}`);
  throw new InputError(
    `the row has ${cells.length} cells and the header ${length}: ` +
      'name every column, and put quotes around a cell that holds the delimiter',
  );
}

/** Adds the next row's camera to a frame, unless that has one of its name. */
function joinCameras(frame: Frame, next: Frame): boolean {
  const { cameras } = frame;
  const camera = next.cameras?.[0];
  if (!camera || !cameras || cameras.some(({ name }) => name === camera.name)) return false;
  if (cameras.push(camera) > LIMITS.rowsPerFrame) throw overLimit('cameras in a frame', LIMITS.rowsPerFrame);
  for (const [name, value] of Object.entries(next.values ?? {})) {
    const differs = frame.values && Object.hasOwn(frame.values, name) && !Object.is(frame.values[name], value);
    frame.values = { ...frame.values, [differs ? `${camera.name}/${name}` : name]: value };
  }
  return true;
}
