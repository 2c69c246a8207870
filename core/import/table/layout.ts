import { quoted } from '../lines';
import type { Reading } from '../reading';
import { clockSeconds, runsForward, usualStep } from './clock';
import {
  type Column,
  ColumnsError,
  findColumn,
  findRoles,
  type Given,
  givenText,
  hasPosition,
  isOfRotation,
  type Named,
  POSITION,
  type Roles,
  wordFor,
} from './columns';
import type { Table } from './header';
import type { Role } from './names';
import { numberReader } from './numbers';
import { inTurn, Shapes } from './shapes';

/** What a table's columns mean: as the user says, then by their names, then by their numbers. */
export interface Layout extends Named {
  given: Given[];
  /** The roles that only the numbers suggest. */
  guessed: Roles;
  /** Its cameras have a row each in turn, as a headset's eyes do, with times that may differ a little. */
  takesTurns: boolean;
  /** A well-known file of bare numbers. */
  trajectory?: 'TUM' | 'KITTI';
}

const TUM: Role[] = ['time', 'x', 'y', 'z', 'q0', 'q1', 'q2', 'q3'];
const KITTI_COLUMNS = 12;
const TIME_WORD = /time|stamp|clock|^t$|^ticks$|^date/;
const VIEW_NUMBER = /^(view|eye|cam|camera)(index|idx|id|number)?$/;
const STEP_WORD = /delta|step|scale|frame/;

const readNumber = numberReader();
const hasRotation = (roles: Roles): boolean => (Object.keys(roles) as Role[]).some(isOfRotation);

export function findLayout(table: Table, given: Given[], fileName: string, device?: string): Layout {
  const named = findRoles(table.columns, given, device?.toLowerCase());
  const { roles } = named;
  const clock = named.free.find(
    (column) =>
      column.words.some((word) => TIME_WORD.test(word)) &&
      !column.words.some((word) => STEP_WORD.test(word)) &&
      isClock(timesIn(table, column)),
  );
  if (clock) roles.time ??= clock;
  else if (roles.frame?.words.join() === 'ticks' && isClock(timesIn(table, roles.frame)) && !roles.time) {
    roles.time = roles.frame;
    delete roles.frame;
  }

  const view = named.free.find((column) => VIEW_NUMBER.test(column.words.join('')) && alternates(table, column));
  if (view) roles.camera ??= view;

  // A spreadsheet's file of eight numbers is no trajectory, whatever they are.
  const isPlain = table.isBare && (table.delimiter === ' ' || !/\.[ct]sv$/i.test(fileName));
  const mayBeTum = isPlain && table.columns.length === TUM.length;
  // Roles are guessed as if nothing had been given, so that to correct one leaves the others as they were.
  const unaided = findRoles(table.columns, []);
  const shape = byShape(table, { ...unaided.roles, ...(clock && { time: clock }) }, unaided.free, mayBeTum);
  const free = new Set(named.free.filter((column) => column !== roles.time && column !== roles.camera));
  const guessed: Roles = Object.fromEntries(
    Object.entries(shape).filter(([role, column]) => !roles[role as Role] && free.has(column)),
  );
  const all = { ...roles, ...guessed };
  const isTum = mayBeTum && all.x?.index === 1 && (all.q0 ?? all.qx ?? all.qw) !== undefined;
  const isKitti = table.isBare && table.columns.length === KITTI_COLUMNS && all.r11?.index === 0 && all.x?.index === 3;
  return {
    ...named,
    roles: all,
    free: [...free].filter((column) => !Object.values(guessed).includes(column)),
    given,
    guessed,
    takesTurns: view !== undefined && view === roles.camera,
    trajectory: isTum ? 'TUM' : isKitti ? 'KITTI' : undefined,
  };
}

function timesIn({ sample }: Table, { index }: Column): number[] {
  return sample.flatMap((row) => readNumber(row[index] ?? '') ?? clockSeconds(row[index] ?? '', readNumber) ?? []);
}

function alternates({ sample }: Table, { index }: Column): boolean {
  const cells = sample.slice(0, -1).map((row) => row[index]);
  return cells.length > 2 && cells[0] !== cells[1] && cells.every((cell, i) => cell === cells[i % 2]);
}

/** What goes up by one a row counts frames. */
const isClock = (times: number[]): boolean => runsForward(times) && usualStep(times) !== 1;

/** The roles that the numbers suggest, beside those that are `named`. */
function byShape(table: Table, named: Roles, free: Column[], mayBeTum: boolean): Roles {
  const shapes = new Shapes(table.columns, table.sample);
  const matrix = hasRotation(named) ? undefined : shapes.matrix(free);
  if (POSITION.some((axis) => named[axis])) return matrix?.rotation ?? {};

  const numeric = free.filter((column) => column !== named.time && shapes.isNumeric(column));
  const quaternion = matrix || hasRotation(named) ? undefined : shapes.quaternion(numeric);
  const isTum = mayBeTum && !table.header && (!quaternion || shapes.isUnit(table.columns.slice(-4)));
  if (isTum) return inTurn(TUM, table.columns);
  const rotation = matrix?.rotation ?? inTurn(['q0', 'q1', 'q2', 'q3'], quaternion ?? []);
  const turning = Object.values(rotation);
  // Names that mean something else outweigh all but the shape of a rotation.
  if (turning.length === 0 && !table.isBare) return {};

  const others = numeric.filter((column) => !turning.includes(column));
  const before = others.filter(({ index }) => index < (turning[0]?.index ?? 0));
  const after = others.filter((column) => !before.includes(column));
  // With no rotation to go by, only a position is known, with a time before it or three angles after it.
  if (turning.length === 0 && ![3, 4, 6, 7].includes(others.length)) return {};
  const beside = before.length >= 3 ? before.slice(-3) : after.slice(turning.length === 0 ? others.length % 3 : 0);
  const position = matrix?.position.x ? matrix.position : inTurn(POSITION, beside);
  if (!hasPosition(position)) return {};
  const angles = turning.length === 0 ? inTurn(['rx', 'ry', 'rz'], beside.slice(3)) : {};
  const pose = { ...position, ...rotation, ...angles };

  const rising = free.filter((column) => !Object.values(pose).includes(column) && runsForward(timesIn(table, column)));
  const time = rising.find((column) => isClock(timesIn(table, column)));
  if (turning.length === 0 && others.length % 3 === 1 && !rising.includes(others[0])) return {};
  return { ...(time ? { time } : inTurn(['frame'], rising)), ...pose };
}

/** Refuses a layout with no pose, and says aloud what was guessed of one that has. */
export function declareLayout(table: Table, layout: Layout, reading: Reading): void {
  const { roles, given, guessed, devices, device, free } = layout;
  for (const [, word] of given) {
    if (!findColumn(table.columns, word)) throw new ColumnsError(`no column is named ${quoted(word)}`);
  }
  const wanted = reading.options.device?.toLowerCase();
  const owners = devices.filter(Boolean);
  if (wanted !== undefined && !devices.includes(wanted)) {
    throw new ColumnsError(
      `no position is that of ${quoted(wanted)}: the table has ${owners.join(', ') || 'only one'}`,
    );
  }
  const shapes = new Shapes(table.columns, table.sample);
  if (!hasPosition(roles)) {
    // A headset that only turns has no position. With three numbers to spare, a table may well have one.
    const onlyTurns = hasRotation(roles) && free.filter((column) => shapes.isNumeric(column)).length < POSITION.length;
    if (!onlyTurns || POSITION.some((axis) => roles[axis])) throw lacksPosition(table, roles);
    reading.warn('no column holds a position, so the camera turns on the spot');
  }
  if (devices.length > 1 && device && !layout.chosen.includes('x')) {
    reading.assume('device', device, `the table holds ${devices.length} poses`, owners);
    if (layout.isTied) reading.doubt('device');
  }

  if (layout.trajectory === 'TUM' && !table.header && !shapes.isUnit(table.columns.slice(-4))) {
    if (given.length === 0)
      reading.warn('the last four numbers of a row are taken as a quaternion, but do not look like one');
  }
  const pairs = Object.entries(guessed).map(
    ([role, { index }]): Given => [role as Role, wordFor(table.columns, index)],
  );
  if (pairs.length === 0 || layout.trajectory) return;
  const value = givenText([...given, ...pairs]);
  const lacking = table.header ? 'the header does not name them' : 'the table has no header';
  const reason = `${lacking}, and the numbers have that shape`;
  reading.report.assumptions.push({
    option: 'columns',
    label: 'Columns',
    value,
    choices: [value],
    reason,
    doubtful: true,
  });
}

function lacksPosition({ header, columns }: Table, roles: Roles): ColumnsError {
  const missing = POSITION.filter((axis) => !roles[axis]);
  const cause = header
    ? `${quoted(header.line.text)} names no column for the position's ${missing.join(', ')}`
    : `the table has no header, and its ${columns.length} columns do not show which hold the position's ${missing.join(', ')}`;
  const example = missing.map((axis) => `${axis}=${header ? 'NAME' : 'NUMBER'}`).join(',');
  return new ColumnsError(cause, `say which they are with --columns ${example}`);
}
