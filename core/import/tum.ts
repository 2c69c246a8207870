import { InputError } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import type { Hello, LogMessage } from '../../protocol/messages';
import { RunGuard } from '../model/guard';
import type { InputFile, Source } from '../source';
import { atLine, firstLines, type Line, quoted, readLines } from './lines';
import type { ImportOptions } from './options';
import { Reading } from './reading';
import { unitsPerSecond } from './table/clock';
import { numberReader } from './table/numbers';

const COLUMNS = 8;
const readNumber = numberReader();

/** Reads a TUM trajectory: rows of `timestamp tx ty tz qx qy qz qw`, and comments that start with `#`. */
export async function readTum(file: InputFile, options: ImportOptions = {}): Promise<Source> {
  const reading = new Reading(file, options, 'TUM trajectory');
  const times = (await firstLines(file, 200)).flatMap((line) => readNumber(cellsOf(line)[0] ?? '') ?? []);
  const hello = reading.hello(reading.assume('preset', 'opencv', 'it is the convention of TUM trajectories'));
  const perSecond = unitsPerSecond(times, { usuallySeconds: true }, reading);
  const scalarFirst =
    options.quaternionOrder && reading.assume('quaternionOrder', 'xyzw', 'TUM puts w last') === 'wxyz';
  const frameOf = ([time, x, y, z, a, b, c, d]: number[]): Frame => ({
    type: 'frame',
    time: time / perSecond,
    cameras: [{ name: 'camera', position: [x, y, z], rotation: scalarFirst ? [b, c, d, a] : [a, b, c, d] }],
  });
  return { report: reading.report, messages: messagesOf(hello, frameOf, reading) };
}

async function* messagesOf(
  hello: Hello,
  frameOf: (row: number[]) => Frame,
  reading: Reading,
): AsyncGenerator<LogMessage[]> {
  yield [hello];
  const guard = new RunGuard();
  let poses = 0;
  for await (const lines of readLines(reading.file)) {
    const group: Frame[] = [];
    for (const line of lines) {
      const cells = cellsOf(line);
      if (cells.length === 0) continue;
      if (
        line.unfinished &&
        poses > 0 &&
        cells.length <= COLUMNS &&
        readNumber(cells[COLUMNS - 1] ?? '') === undefined
      ) {
        reading.cutOff(`in line ${line.number}`);
        continue;
      }
      try {
        const frame = frameOf(numbersOf(cells));
        guard.admitFrame(frame);
        group.push(frame);
        poses++;
      } catch (error) {
        throw atLine(line.number, error);
      }
    }
    if (group.length > 0) yield group;
  }
  if (poses === 0) throw new InputError('the trajectory has no poses');
}

function cellsOf({ text }: Line): string[] {
  const row = text.split('#', 1)[0].trim();
  // A comma inside a cell that spaces or semicolons set apart is a decimal mark.
  const cells = row
    .split(/[\s;]+/)
    .map((cell) => cell.replace(/^,|,$/g, ''))
    .filter(Boolean);
  return cells.length === 1 ? cells[0].split(',').filter(Boolean) : cells;
}

function numbersOf(cells: string[]): number[] {
  if (cells.length !== COLUMNS) {
    throw new InputError(
      `a TUM trajectory has ${COLUMNS} numbers a row (timestamp tx ty tz qx qy qz qw), and this has ${cells.length}: ` +
        'for any other table, add a header such as time,x,y,z',
    );
  }
  return cells.map((cell, column) => {
    const number = readNumber(cell);
    if (number !== undefined && (column > 0 || Number.isFinite(number))) return number;
    throw new InputError(`${quoted(cell)} is not a ${column === 0 ? 'time' : 'number'}`);
  });
}
