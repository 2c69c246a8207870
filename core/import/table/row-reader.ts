import { InputError, overLimit } from '../../../protocol/errors';
import type { CameraSample, Frame, Value, Vec3 } from '../../../protocol/frame';
import { LIMITS } from '../../../protocol/limits';
import { quoted } from '../lines';
import type { Preset } from '../presets';
import type { Reading } from '../reading';
import { clockSeconds, isTimeUnit, stepUnit, unitsPerSecond } from './clock';
import type { Column, Role, Roles } from './columns';
import { type Header, unescapeCell } from './header';
import { type FovColumn, findFov } from './lens';
import { learnNumbers, type NumberReader } from './numbers';
import { findRotation, type RotationColumns } from './rotation';

/** The header that Camscope writes. Its units are fixed: seconds, and vertical degrees. */
export const STANDARD_HEADER = ['time', 'x', 'y', 'z', 'qx', 'qy', 'qz', 'qw', 'fov'];

const LENS = ['aspect', 'near', 'far'] as const;
/** How spreadsheets, R, pandas and databases write a cell with nothing in it. */
const MISSING = /^(|n\/?a|#n\/a|null|none|-)$/i;

/** Turns the cells of a row into a frame. */
export class RowReader {
  readonly valueColumns: Column[];
  private readonly roles: Roles;
  private readonly readNumber: NumberReader;
  private readonly position: Column[];
  private readonly target: Column[];
  private readonly rotation?: RotationColumns;
  private readonly fov?: FovColumn;
  private readonly clock?: Column;
  private readonly perSecond: number;
  private readonly stepsPerSecond?: number;
  private rows = 0;

  constructor({ roles, sample, unpacker }: Header, preset: Preset, reading: Reading) {
    const standard = STANDARD_HEADER.every((name, i) => unpacker.header[i]?.toLowerCase() === name);
    this.readNumber = learnNumbers(sample.flat(), reading);
    const numbers = ({ index }: Column): number[] =>
      sample.map((row) => this.readNumber(row[index] ?? '') ?? Number.NaN).filter(Number.isFinite);
    // A column can share its name with one of these and be something else, such as a `far` that is true or false.
    this.roles = { ...roles };
    for (const role of [...LENS, 'dt', 'frame', 'targetX', 'targetY', 'targetZ'] as const) {
      if (roles[role] && numbers(roles[role]).length === 0) delete this.roles[role];
    }
    const columnsOf = (...names: Role[]): Column[] => names.flatMap((name) => this.roles[name] ?? []);

    this.clock = roles.time ?? this.roles.frame;
    if (!this.clock && !reading.options.frameRate) {
      throw new InputError(
        'no column holds the time, which needs a header such as time or frame',
        'name it with --columns time=NAME, or count rows with --frame-rate',
      );
    }
    const times = this.clock ? numbers(this.clock) : [];
    const stated = !roles.time
      ? 'frames'
      : times.length === 0
        ? 's'
        : isTimeUnit(roles.time.unit)
          ? roles.time.unit
          : undefined;
    this.perSecond = unitsPerSecond(times, { stated, usuallySeconds: standard }, reading);

    this.stepsPerSecond = this.roles.dt && stepUnit(numbers(this.roles.dt), times, this.perSecond);

    this.position = columnsOf('x', 'y', 'z');
    this.target = columnsOf('targetX', 'targetY', 'targetZ');
    this.rotation = findRotation(roles, preset, numbers, reading);
    this.fov = findFov(this.roles, preset, standard, numbers, reading);

    const used = [
      ...columnsOf('time', 'camera', 'cut', 'x', 'y', 'z'),
      // After the standard header these may be a game's own values, so they are kept as such too.
      ...(standard ? [] : columnsOf('frame', ...LENS)),
      ...(this.rotation?.columns ?? []),
      this.fov?.column,
    ].map((column) => column?.index);
    this.valueColumns = uniquelyNamed(
      unpacker.header.flatMap((name, index) => (used.includes(index) ? [] : { index, name })),
    );
  }

  frame(cells: string[]): Frame {
    const { roles } = this;
    const frame: Frame = { type: 'frame', time: this.time(cells) };
    const count = this.optional(cells, roles.frame);
    if (count !== undefined) frame.frame = count;
    const step = this.stepsPerSecond && this.optional(cells, roles.dt);
    if (this.stepsPerSecond && step !== undefined) frame.dt = step / this.stepsPerSecond;
    const camera = this.camera(cells);
    if (camera) frame.cameras = [camera];
    const target = this.target.map((column) => this.optional(cells, column));
    if (target.length === 3 && !target.includes(undefined))
      frame.targets = [{ name: 'target', position: target as Vec3 }];
    const values = this.valueColumns.filter(({ index }) => cells[index]);
    if (values.length > 0)
      frame.values = Object.fromEntries(values.map(({ name, index }) => [name, this.value(cells[index])]));
    return frame;
  }

  private time(cells: string[]): number {
    if (!this.clock) return this.rows++ / this.perSecond;
    const cell = cells[this.clock.index] ?? '';
    const count = this.readNumber(cell);
    const time = count === undefined ? clockSeconds(cell, this.readNumber) : count / this.perSecond;
    if (time === undefined || !Number.isFinite(time)) throw badCell(this.clock, cell, 'a time');
    return time;
  }

  private camera(cells: string[]): CameraSample | undefined {
    const { roles, rotation, fov } = this;
    const position = this.group(cells, this.position) as Vec3 | undefined;
    if (!position) return undefined;
    const camera: CameraSample = { name: textOf((roles.camera && cells[roles.camera.index]) || 'camera'), position };
    const turn = rotation && this.group(cells, rotation.columns);
    if (turn) camera.rotation = rotation.toQuaternion(turn);
    if (fov?.aspect) camera.aspect = fov.aspect;
    for (const field of LENS) {
      const number = this.optional(cells, roles[field]);
      if (number !== undefined) camera[field] = number;
    }
    const angle = this.optional(cells, fov?.column);
    if (fov && angle !== undefined) camera.fov = fov.toVerticalDegrees(angle, camera.aspect);
    if (roles.cut && /^(1|true|yes)$/i.test(cells[roles.cut.index] ?? '')) camera.cut = true;
    return camera;
  }

  /** Numbers that belong together, so that a row has all or none. */
  private group(cells: string[], columns: Column[]): number[] | undefined {
    const numbers = columns.map((column) => this.optional(cells, column));
    if (numbers.every((number) => number === undefined)) return undefined;
    const lacking = columns[numbers.indexOf(undefined)];
    if (lacking) throw badCell(lacking, cells[lacking.index] ?? '', 'a number');
    return numbers as number[];
  }

  private optional(cells: string[], column: Column | undefined): number | undefined {
    if (!column) return undefined;
    const cell = cells[column.index] ?? '';
    const number = this.readNumber(cell);
    if (number === undefined && !MISSING.test(cell)) throw badCell(column, cell, 'a number');
    return number;
  }

  private value(cell: string): Value {
    if (/^(true|false)$/i.test(cell)) return cell.length === 4;
    return this.readNumber(cell) ?? textOf(cell);
  }
}

function textOf(cell: string): string {
  const text = unescapeCell(cell);
  if (text.length > LIMITS.textLength) throw overLimit('characters in a cell', LIMITS.textLength);
  return text;
}

function badCell(column: Column, cell: string, expected: string): InputError {
  return new InputError(
    `the column ${quoted(column.name)} ${cell ? `holds ${quoted(cell)}` : 'is empty'}, where ${expected} belongs`,
  );
}

function uniquelyNamed(columns: Column[]): Column[] {
  const taken = new Set<string>();
  return columns.map(({ index, name: given }) => {
    let name = given || `column ${index + 1}`;
    while (taken.has(name)) name += ` (${index + 1})`;
    if (name.length > LIMITS.textLength) throw overLimit('characters in a name', LIMITS.textLength);
    taken.add(name);
    return { index, name };
  });
}
