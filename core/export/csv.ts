import Papa from 'papaparse';
import { InputError } from '../../protocol/errors';
import { activeCamera, type Frame, type Value } from '../../protocol/frame';
import { DEFAULT_SPACE } from '../../protocol/space';
import { readLines } from '../import/lines';
import { describeSpace } from '../import/presets';
import { STANDARD_HEADER } from '../import/table/row-reader';
import type { Source } from '../source';
import type { ExportContext } from './context';

/** The standard columns, then the camera's name and whether it cut. Values follow. */
const [CAMERA, CUT] = [STANDARD_HEADER.length, STANDARD_HEADER.length + 1];
const OWN_COLUMNS = [...STANDARD_HEADER, 'camera', 'cut'];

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
    context.warn('a CSV holds one camera a frame, so the active one was written: --camera picks another');

  const header = [...OWN_COLUMNS, ...[...table.valueColumns.keys()].map(headingOf)];
  const columns = [...header.keys()].filter((i) => (i === CAMERA ? table.written.size > 1 : i !== CUT || table.cuts));
  const linesOf = (cells: (string | null)[][]): string =>
    `${Papa.unparse(
      cells.map((row) => columns.map((i) => row[i] ?? '')),
      { newline: '\n' },
    )}\n`;
  yield linesOf([header]);
  for await (const lines of readLines(spooled)) yield linesOf(lines.map(({ text }) => JSON.parse(text)));
}

class Table {
  readonly valueColumns = new Map<string, number>();
  readonly seen = new Set<string>();
  readonly written = new Set<string>();
  leftOut = false;
  cuts = false;

  constructor(private readonly chosen?: string) {}

  row(frame: Frame): string[] {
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
    for (const [name, value] of Object.entries(frame.values ?? {})) {
      for (const [column, part] of partsOf(name, value)) {
        const index = this.valueColumns.get(column) ?? OWN_COLUMNS.length + this.valueColumns.size;
        this.valueColumns.set(column, index);
        row[index] = cellOf(part);
      }
    }
    return row;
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
