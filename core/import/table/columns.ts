import { InputError } from '../../../protocol/errors';
import { quoted } from '../lines';
import { isTimeUnit } from './clock';
import { isOfPose, type Meaning, type Name, parseName, ROLES, type Role } from './names';

export interface Column extends Name {
  index: number;
  /** It is empty in a table with no header. */
  name: string;
}

export type Roles = Partial<Record<Role, Column>>;

/** The file is a table, and to say what its columns mean would mend this. */
export class ColumnsError extends InputError {
  override at(place: string): ColumnsError {
    return new ColumnsError(`${place}: ${this.message}`, this.flagAdvice);
  }
}

/** What the `columns` option says of one column, which it names or numbers. A `value` is a column with no role. */
export type Given = [meaning: Role | 'value', column: string];

export const POSITION = ['x', 'y', 'z'] as const;
export const hasPosition = (roles: Roles): boolean => POSITION.every((axis) => roles[axis]);
export const isOfRotation = (role: Role): boolean => /^r\d\d$/.test(role) || (isOfPose(role) && !/^[xyz]$/.test(role));

export function columnsOf(header: string[]): Column[] {
  return header.map((name, index) => ({ index, name, ...parseName(name) }));
}

export function nameOf({ name, index }: Pick<Column, 'name' | 'index'>): string {
  return name || `column ${index + 1}`;
}

/** Reads the `columns` option. */
export function parseGiven(option = ''): Given[] {
  return option
    .split(',')
    .filter((pair) => pair.trim())
    .map((pair) => {
      const [meaning, ...name] = pair.split('=').map((part) => part.trim());
      if (name.length > 0 && [...ROLES, 'value'].includes(meaning)) return [meaning as Given[0], name.join('=')];
      throw new InputError(
        `columns: ${quoted(pair)} is not MEANING=COLUMN, where the meaning is one of ${ROLES.join(', ')} or value`,
      );
    });
}

export function givenText(given: Given[]): string {
  return given.map((pair) => pair.join('=')).join(',');
}

/** The column that the option means: by its name, or else by its number from 1. */
export function findColumn<Found extends { name: string }>(columns: Found[], word: string): Found | undefined {
  const named = columns.find(({ name }) => name.toLowerCase() === word.toLowerCase());
  return named ?? (/^\d+$/.test(word) ? columns[Number(word) - 1] : undefined);
}

/** What the option calls a column: its name, unless that would not find it. */
export function wordFor(columns: { name: string }[], index: number): string {
  const { name } = columns[index];
  return /^[^,]+$/.test(name) && findColumn(columns, name) === columns[index] ? name : String(index + 1);
}

/** These have an x, a y and a z, and are no place. */
const NO_DEVICE =
  /vel|speed|acc|scale|size|gyr|mag|force|torque|dir|gaze(?!_origin)|normal|delta|offset|err|std|cov|bias|grav|angular|omega|(^|_)[abdgvw](_|$)/;
/** How likely a device is to be the camera, from most to least. Any other comes after these. */
const CAMERA_LIKE = [/^$/, /cam/, /head|hmd|cent(er|re)_?eye/, /eye|view|origin/];
const LOOKED_AT = /target|player|look_?at/;

function rankOf(device: string): number {
  const rank = CAMERA_LIKE.findIndex((pattern) => pattern.test(device));
  return rank < 0 ? CAMERA_LIKE.length : rank;
}

export interface Named {
  roles: Roles;
  /** The roles that the user gave. */
  chosen: Role[];
  /** The columns that nobody has said anything of, and that have no role. */
  free: Column[];
  /** Those whose places the table holds, the likeliest to be the camera first. */
  devices: string[];
  /** The one that was taken. */
  device: string;
  /** Another is as likely. */
  isTied: boolean;
}

/** Finds what the columns mean by their names. Of two that could mean the same, the better spelling wins, and then the first. */
export function findRoles(columns: Column[], given: Given[], wanted?: string): Named {
  const roles: Roles = {};
  const taken = new Set<Column>();
  for (const [meaning, word] of given) {
    const column = findColumn(columns, word);
    if (column) taken.add(column);
    if (column && meaning !== 'value') roles[meaning] = column;
  }
  const chosen = Object.keys(roles) as Role[];
  const offers = columns
    .filter((column) => !taken.has(column) && (column.words.length > 0 || isTimeUnit(column.unit)))
    .flatMap((column) => column.meanings.map((meaning) => ({ ...meaning, column })))
    .sort((a, b) => a.rank - b.rank);

  const devices = devicesOf(columns.flatMap(({ meanings }) => meanings));
  const device = roles.x?.meanings[0]?.device ?? (wanted && devices.includes(wanted) ? wanted : (devices[0] ?? ''));
  // A rotation that is nobody's goes with any position, and the camera's or the head's with one that is nobody's.
  const turners = offers.filter(({ role }) => isOfRotation(role)).map((offer) => offer.device);
  const fits = (other: string): boolean =>
    other === '' || (rankOf(device) <= 2 && rankOf(other) <= 2 && !NO_DEVICE.test(other) && !devices.includes(other));
  const turner = turners.includes(device) ? device : turners.find(fits);
  for (const { role, column, device: owner } of offers) {
    if (!isOfPose(role) || owner === (isOfRotation(role) ? turner : device)) roles[role] ??= column;
  }

  const next = roles.time?.unit === 's' ? columns[roles.time.index + 1] : undefined;
  if (next?.unit === 'ns' && next.words.join() === roles.time?.words.join() && !taken.has(next)) {
    roles.nanoseconds ??= next;
  }
  const used = new Set(Object.values(roles));
  const free = columns.filter((column) => !taken.has(column) && !used.has(column));
  return {
    roles,
    chosen,
    free,
    devices,
    device,
    isTied: devices.length > 1 && rankOf(devices[0]) === rankOf(devices[1]),
  };
}

function devicesOf(meanings: Meaning[]): string[] {
  const held = new Set(meanings.map(({ device, role }) => `${device} ${role}`));
  const devices = [...new Set(meanings.map(({ device }) => device))].filter(
    (device) => !NO_DEVICE.test(device) && POSITION.every((axis) => held.has(`${device} ${axis}`)),
  );
  return devices
    .filter((device) => !LOOKED_AT.test(device) || /cam|head/.test(device))
    .sort((a, b) => rankOf(a) - rankOf(b));
}
