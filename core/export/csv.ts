import Papa from 'papaparse';
import { InputError, overLimit } from '../../protocol/errors';
import { activeCamera, type Frame, type Value } from '../../protocol/frame';
import { DEFAULT_SPACE } from '../../protocol/space';
import { readLines } from '../import/lines';
import { describeSpace } from '../import/presets';
import { STANDARD_HEADER } from '../import/table/row-reader';
import { entry } from '../maps';
import type { Source } from '../source';
import type { ExportContext } from './context';

/** The standard columns, then the camera's name and whether it cut. Values follow. */
const [CAMERA, CUT] = [STANDARD_HEADER.length, STANDARD_HEADER.length + 1];
const OWN_COLUMNS = [...STANDARD_HEADER, 'camera', 'cut'];
/** What a spreadsheet can open. Every row has a cell for each, so a name for each entity would fill the disk. */
const MAX_COLUMNS = 16_384;

/** Writes a row for each frame. The rows are spooled, since the header is only known after the last of them. */
export async function* writeCsv(source: Source, context: ExportContext): AsyncGenerator<string> {
  const table = new Table(context.camera);
  async function* rows(): AsyncGenerator<string> {
    for await (const group of source.messages) {
      const [first] = group;
      if (first?.type === 'hello' && describeSpace(first.space) !== describeSpace(DEFAULT_SPACE)) {
        context.warn(`a CSV cannot declare its space (${describeSpace(first.space)}): give a preset when you open it`);
      }
      yield group
        .map((message) => (message.type === 'frame' ? `${JSON.stringify(table.row(message))}\n` : ''))
        .join('');
    }
  }
  const spooled = await context.spool(rows());
  if (context.camera !== undefined && table.written.size === 0) {
    throw new InputError(
      `no camera is named "${context.camera}": the file has ${[...table.seen].join(', ') || 'none'}`,
    );
  }
  if (table.leftOut)
    context.warn('a CSV holds one camera a frame, so the active one was written', '--camera picks another');

  const header = [...OWN_COLUMNS, ...[...table.valueColumns.keys()].map(headingOf)];
  const isWritten = (i: number): boolean => (i === CAMERA ? table.written.size > 1 : i !== CUT || table.cuts);
  const own = [...OWN_COLUMNS.keys()].filter(isWritten);
  const textOf = (cells: string[]): string => Papa.unparse([cells]);
  yield `${textOf(header.filter((_, i) => isWritten(i)))}\n`;
  const lineOf = ([cells, values]: Row): string => {
    let line = textOf(own.map((i) => cells[i] ?? ''));
    let written = 0;
    for (const [column, cell] of values) {
      line += ','.repeat(column + 1 - written) + cell;
      written = column + 1;
    }
    return `${line}${','.repeat(table.valueColumns.size - written)}\n`;
  };
  for await (const lines of readLines(spooled)) yield lines.map(({ text }) => lineOf(JSON.parse(text))).join('');
}

/** The cells of the own columns, and the values that the frame has: each one's column and its text, in order. */
type Row = [cells: string[], values: [column: number, text: string][]];

class Table {
  readonly valueColumns = new Map<string, number>();
  readonly seen = new Set<string>();
  readonly written = new Set<string>();
  leftOut = false;
  cuts = false;

  constructor(private readonly chosen?: string) {}

  row(frame: Frame): Row {
    const { cameras = [] } = frame;
    const camera = this.chosen === undefined ? activeCamera(frame) : cameras.find(({ name }) => name === this.chosen);
    for (const { name } of cameras) this.seen.add(name);
    this.leftOut ||= this.chosen === undefined && cameras.some((other) => other !== camera);
    const row = [cellOf(frame.time)];
    if (camera) {
      const { position, rotation = ['', '', '', ''], fov = '', name, cut } = camera;
      row.push(...[...position, ...rotation, fov, name, cut ? true : ''].map(cellOf));
      this.written.add(name);
      this.cuts ||= cut === true;
    }
    const values = new Map<number, string>();
    for (const [name, value] of Object.entries(frame.values ?? {})) {
      for (const [heading, part] of partsOf(name, value)) {
        const column = entry(this.valueColumns, heading, () => this.valueColumns.size);
        if (OWN_COLUMNS.length + column >= MAX_COLUMNS) throw overLimit('columns in a CSV', MAX_COLUMNS);
        values.set(column, typeof part === 'string' ? Papa.unparse([[cellOf(part)]]) : cellOf(part));
      }
    }
    return [row, [...values].sort(([a], [b]) => a - b)];
  }
}

/** A value as plain ones: a vector's parts are `name.x` to `name.w`, or numbered when there are more. */
export function partsOf(name: string, value: Value): [string, number | boolean | string][] {
  if (!Array.isArray(value)) return [[name, value]];
  return value.map((part, i) => [`${name}.${value.length <= 4 ? 'xyzw'[i] : i}`, part]);
}

function headingOf(name: string): string {
  return cellOf(OWN_COLUMNS.includes(name.toLowerCase()) ? `${name} (value)` : name);
}

/** An apostrophe keeps a spreadsheet from running text as a formula. */
function cellOf(value: number | boolean | string): string {
  if (Object.is(value, -0)) return '-0';
  return typeof value === 'string' ? value.replace(/^(?='*[=+\-@\t\r])/, "'") : String(value);
}
