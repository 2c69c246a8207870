import { InputError, overLimit } from './errors';
import type { Frame, Value } from './frame';
import { isObject, numberOf } from './json';
import { LIMITS } from './limits';
import { listOfParts, listOfVector } from './spellings';
import { type Field, FRAME_TABLE, TABLES, type Table, VALUE_TABLE } from './tables';

type Json = Record<string, unknown>;

/** Checks a parsed `frame` message, and returns the fields of it that this version knows. */
export function readFrame(json: Json): Frame {
  const frame = readRow(json, FRAME_TABLE, -1);
  frame.type = 'frame';
  if (!Number.isFinite(frame.time)) throw new InputError('time must be a finite number');
  for (const table of TABLES) {
    const list = json[table.list];
    if (table === FRAME_TABLE || list === undefined || list === null) continue;
    frame[table.list] = table === VALUE_TABLE ? readValues(list) : readList(list, table);
  }
  return frame as unknown as Frame;
}

function readList(list: unknown, table: Table): Json[] {
  if (!Array.isArray(list)) throw new InputError(`${table.list} must be a list`);
  if (list.length > LIMITS.rowsPerFrame) throw overLimit(`${table.list} in a frame`, LIMITS.rowsPerFrame);
  return list.map((row, index) => {
    if (!isObject(row)) throw new InputError(`${table.list}[${index}] must be an object`);
    return readRow(row, table, index);
  });
}

function readRow(json: Json, table: Table, index: number): Json {
  const row: Json = {};
  for (const field of table.fields) {
    const given = json[field.name];
    const absent = given === undefined || (given === null && !isNullNaN(json, field, table));
    if (absent && !field.required) continue;
    const value = absent ? undefined : readField(given, field);
    if (value === undefined) {
      const place = index < 0 ? field.name : `${table.list}[${index}].${field.name}`;
      throw new InputError(absent ? `${place} is missing` : `${place} must be ${describe(field)}`);
    }
    row[field.name] = value;
  }
  return row;
}

/** The optional numbers that a camera's bug turns to NaN, each with the one that a camera would have in its place. */
const PRONE_TO_NAN = new Map([
  ['dt', undefined],
  ['fov', 'orthoHeight'],
  ['orthoHeight', 'fov'],
]);

/**
 * Serialisers write `null` for a field that is not set, and JSON.stringify writes it for NaN. It is taken as NaN where
 * that is a fault to show, unless the row shows that its writer is of the first kind.
 */
function isNullNaN(json: Json, field: Field, table: Table): boolean {
  if (field.required) return isNumber(field);
  if (!PRONE_TO_NAN.has(field.name)) return false;
  const other = PRONE_TO_NAN.get(field.name);
  if (other && other in json) return false;
  const lists = table === FRAME_TABLE ? TABLES.slice(1).map(({ list }) => list) : [];
  const noNumbers = table.fields.filter((each) => !isNumber(each)).map(({ name }) => name);
  return ![...noNumbers, ...lists].some((name) => json[name] === null);
}

function isNumber(field: Field): boolean {
  return field.width === 1 && field.type !== 'text' && field.type !== 'flag';
}

function readField(given: unknown, field: Field): Value | undefined {
  if (field.type === 'text') return typeof given === 'string' ? readText(given) : undefined;
  if (field.type === 'flag') return typeof given === 'boolean' ? given : undefined;
  if (field.width === 1) return numberOf(given);
  const list = listOfVector(given);
  return Array.isArray(list) && list.length === field.width ? readNumbers(list) : undefined;
}

function readText(text: string): string {
  if (text.length > LIMITS.textLength) throw overLimit('characters in a name', LIMITS.textLength);
  return text;
}

function readNumbers(list: unknown[]): number[] | undefined {
  const numbers = list.map(numberOf);
  return numbers.includes(undefined) ? undefined : (numbers as number[]);
}

function describe(field: Field): string {
  if (field.type === 'text') return 'a string';
  if (field.type === 'flag') return 'true or false';
  return field.width === 1 ? 'a number' : `a list of ${field.width} numbers`;
}

function readValues(json: unknown): Record<string, Value> {
  if (!isObject(json)) throw new InputError('values must be an object of names and values');
  const entries = Object.entries(json).map(([name, given]) => [name, listOfParts(given)] as const);
  if (entries.length > LIMITS.series) throw overLimit('series', LIMITS.series);
  // A block keeps four numbers of a vector in a row.
  const rows = entries.reduce<number>(
    (sum, [, given]) => sum + ((Array.isArray(given) && Math.ceil(given.length / 4)) || 1),
    0,
  );
  if (rows > LIMITS.rowsPerFrame)
    throw overLimit('values in a frame, with one for each four numbers of a vector', LIMITS.rowsPerFrame);
  return Object.fromEntries(entries.map(([name, given]) => [readText(name), readValue(name, given)]));
}

function readValue(name: string, given: unknown): Value {
  if (typeof given === 'boolean') return given;
  const value = Array.isArray(given) ? readNumbers(given) : (numberOf(given) ?? given);
  if (typeof value === 'string') return readText(value);
  if (typeof value === 'number' || Array.isArray(value)) return value;
  throw new InputError(`the value "${name}" must be a number, a boolean, a string or a vector`);
}
