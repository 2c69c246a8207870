import { InputError, overLimit } from '../../../protocol/errors';
import type { CameraSample, Frame, Value, Vec3 } from '../../../protocol/frame';
import { LIMITS } from '../../../protocol/limits';
import { quoted } from '../lines';
import type { Preset } from '../presets';
import type { Reading } from '../reading';
import { clockSeconds, isTimeUnit, secondsOf, stepUnit, type TimeHint, type TimeScale, timeScale } from './clock';
import { type Column, nameOf, type Roles } from './columns';
import { type Table, unescapeCell } from './header';
import type { Layout } from './layout';
import { type FovColumn, findFov } from './lens';
import type { Role } from './names';
import { learnNumbers, type NumberReader, type Sampler, samplerOf } from './numbers';
import { findRotation, type RotationColumns } from './rotation';

/** The header that Camscope writes. Its units are fixed: seconds, and vertical degrees. */
export const STANDARD_HEADER = ['time', 'x', 'y', 'z', 'qx', 'qy', 'qz', 'qw', 'fov'];

const LENS = ['aspect', 'near', 'far'] as const;
/** How spreadsheets, R, pandas and databases write a cell with nothing in it. */
const MISSING = /^(|n\/?a|#n\/a|null|none|-)$/i;

const OF_A_ROTATION = /rot|quat|euler|orient|yaw|pitch|^ang(les?)?$|^q[wxyz\d]$|^(gamma|psi|theta)$/;

type Named = Pick<Column, 'index' | 'name'>;

/** Turns the cells of a row into a frame. */
export class RowReader {
  /** The roles that it reads. Any other column is only a value. */
  readonly roles: Roles;
  private readonly valueColumns: Named[];
  private readonly readNumber: NumberReader;
  private readonly position: Column[];
  private readonly target: Column[];
  private readonly rotation?: RotationColumns;
  private readonly fov?: FovColumn;
  private readonly clock?: Column;
  readonly scale: TimeScale;
  private readonly stepsPerSecond?: number;
  /** With no clock: the rows so far, or the sum of their steps. */
  private counted: number | undefined;

  constructor({ columns, sample, unpacker }: Table, layout: Layout, preset: Preset, reading: Reading) {
    const standard = STANDARD_HEADER.every((name, i) => unpacker.header[i]?.toLowerCase() === name);
    this.readNumber = learnNumbers(sample.flat(), reading);
    const numbers = samplerOf(sample, this.readNumber);
    // A column can share its name with one of these and be something else, such as a `far` that is true or false.
    const roles = { ...layout.roles };
    for (const role of [...LENS, 'dt', 'frame', 'targetX', 'targetY', 'targetZ'] as const) {
      if (roles[role] && numbers(roles[role]).length === 0) delete roles[role];
    }
    const columnsOf = (...names: Role[]): Column[] => names.flatMap((name) => roles[name] ?? []);

    // A frame rate that is given outranks steps.
    if (!roles.time && !roles.frame && reading.options.frameRate) delete roles.dt;
    this.clock = roles.time ?? roles.frame;
    const times = this.clock ? numbers(this.clock) : sums(roles.dt ? numbers(roles.dt) : []);
    this.scale = timeScale(times, timeHint(roles, layout, standard, numbers), reading);
    if (!this.clock) reading.doubt('frameRate');
    this.stepsPerSecond = roles.dt && stepUnit(numbers(roles.dt), times, this.scale.perSecond);

    this.position = columnsOf('x', 'y', 'z');
    this.target = columnsOf('targetX', 'targetY', 'targetZ');
    this.rotation = findRotation(layout, preset, numbers, reading);
    this.fov = findFov(roles, preset, standard, numbers, reading);

    const spent = new Set([
      ...columnsOf('time', 'nanoseconds', 'camera', 'cut', 'x', 'y', 'z'),
      // After the standard header these may be a game's own values, so they are kept as such too.
      ...(standard ? [] : columnsOf('frame', ...LENS)),
      ...(this.rotation?.areValues ? [] : (this.rotation?.columns ?? [])),
      this.fov?.column,
    ]);
    this.valueColumns = uniquelyNamed(columns.filter((column) => !spent.has(column)));
    const read = new Set([
      ...spent,
      ...columnsOf('frame', 'dt', ...LENS),
      ...this.target,
      ...(this.rotation?.columns ?? []),
    ]);
    this.roles = Object.fromEntries(Object.entries(roles).filter(([, column]) => read.has(column)));

    const unread = [...layout.free, ...Object.values(roles).filter((column) => !read.has(column))].filter(
      (column) => column.words.some((word) => OF_A_ROTATION.test(word)) && numbers(column).length > 0,
    );
    if (!this.rotation && unread.length > 0) {
      reading.warn(`the camera has no rotation, though ${quoted(unread[0].name)} may be a part of one`);
    }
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
    const { clock, roles, scale } = this;
    if (!clock) {
      const step = roles.dt ? (this.optional(cells, roles.dt) ?? 0) : 1;
      if (roles.dt && !Number.isFinite(step)) throw badCell(roles.dt, cells[roles.dt.index], 'a time');
      this.counted = this.counted === undefined ? 0 : this.counted + step;
      return this.counted / scale.perSecond;
    }
    const cell = cells[clock.index] ?? '';
    const count = this.readNumber(cell);
    const whole = count === undefined ? clockSeconds(cell, this.readNumber) : secondsOf(count, scale, cell);
    const time = Number(whole) + (this.optional(cells, roles.nanoseconds) ?? 0) / 1e9;
    if (!Number.isFinite(time)) throw badCell(clock, cell, 'a time');
    return time;
  }

  private camera(cells: string[]): CameraSample | undefined {
    const { roles, rotation, fov } = this;
    const position = (this.position.length > 0 ? this.group(cells, this.position) : [0, 0, 0]) as Vec3 | undefined;
    if (!position) return undefined;
    const camera: CameraSample = { name: textOf((roles.camera && cells[roles.camera.index]) || 'camera'), position };
    const turn = rotation && this.group(cells, rotation.columns);
    if (turn) camera.rotation = rotation.toQuaternion(turn, position);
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

function timeHint({ time, frame, dt }: Roles, { trajectory }: Layout, standard: boolean, numbers: Sampler): TimeHint {
  const clock = time ?? (frame ? undefined : dt);
  if (!clock && trajectory === 'KITTI') return { stated: 'frames', rate: ['10', 'KITTI was recorded at that rate'] };
  if (!clock)
    return { stated: 'frames', rate: frame ? undefined : ['60', 'no column holds the time, so rows are counted'] };
  return {
    stated: numbers(clock).length === 0 ? 's' : isTimeUnit(clock.unit) ? clock.unit : undefined,
    usuallySeconds: standard || trajectory === 'TUM',
    saysTicks: /tick/i.test(clock.name),
  };
}

function sums(steps: number[]): number[] {
  let sum = 0;
  return steps.map((step) => (sum += step));
}

function textOf(cell: string): string {
  const text = unescapeCell(cell);
  if (text.length > LIMITS.textLength) throw overLimit('characters in a cell', LIMITS.textLength);
  return text;
}

function badCell(column: Column, cell: string, expected: string): InputError {
  return new InputError(
    `${column.name ? `the column ${quoted(column.name)}` : nameOf(column)} ${cell ? `holds ${quoted(cell)}` : 'is empty'}, where ${expected} belongs`,
  );
}

function uniquelyNamed(columns: Named[]): Named[] {
  const taken = new Set<string>();
  return columns.map(({ index, name: given }) => {
    let name = nameOf({ name: given, index });
    while (taken.has(name)) name += ` (${index + 1})`;
    if (name.length > LIMITS.textLength) throw overLimit('characters in a name', LIMITS.textLength);
    taken.add(name);
    return { index, name };
  });
}
