import type { RaySample, Value, Vec3, ZoneSample } from '../../protocol/frame';
import { RecordKind } from '../../protocol/records';
import { TABLES, type Table, VALUE_TABLE } from '../../protocol/tables';

/**
 * Turns rows into the objects of a frame. Most rows of a frame are rays, zones and values, so those are written out:
 * an object literal is several times quicker to make than an object that gets its properties by name.
 */

type Json = Record<string, unknown>;
/** `at` is where the row starts in `numbers`. */
type RowReader = (numbers: Float64Array, at: number, texts: readonly string[], table: Table) => object;

const RAY = TABLES[RecordKind.ray - 1].field;
const ZONE = TABLES[RecordKind.zone - 1].field;
const VALUE = VALUE_TABLE.field;
const WHOLE_ZONE = ZONE.name.bit | ZONE.start.bit | ZONE.duration.bit | ZONE.depth.bit;
const VECTOR_PARTS = [VALUE.x, VALUE.y, VALUE.z, VALUE.w];

export function readerOf({ kind }: Table): RowReader {
  if (kind === RecordKind.ray) return readRay;
  return kind === RecordKind.zone ? readZone : readRow;
}

export function readRow(
  numbers: Float64Array,
  at: number,
  texts: readonly string[],
  table: Table,
  into: Json = {},
): Json {
  const mask = numbers[at] | 0;
  for (const { name, type, width, bit, column } of table.fields) {
    if (bit > mask) break;
    if (!(mask & bit)) continue;
    const first = at + column;
    if (type === 'text') into[name] = texts[numbers[first]];
    else if (type === 'flag') into[name] = numbers[first] !== 0;
    else if (width === 1) into[name] = numbers[first];
    else if (width === 3) into[name] = vec3(numbers, first);
    else into[name] = [numbers[first], numbers[first + 1], numbers[first + 2], numbers[first + 3]];
  }
  return into;
}

function vec3(numbers: Float64Array, at: number): Vec3 {
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}

function readRay(numbers: Float64Array, at: number, texts: readonly string[]): RaySample {
  const ray: RaySample = {
    name: texts[numbers[at + RAY.name.column]],
    from: vec3(numbers, at + RAY.from.column),
    to: vec3(numbers, at + RAY.to.column),
  };
  if (numbers[at] & RAY.hit.bit) ray.hit = numbers[at + RAY.hit.column];
  if (numbers[at] & RAY.material.bit) ray.material = texts[numbers[at + RAY.material.column]];
  return ray;
}

function readZone(numbers: Float64Array, at: number, texts: readonly string[], table: Table): ZoneSample | Json {
  if ((numbers[at] & ~ZONE.rays.bit) !== WHOLE_ZONE) return readRow(numbers, at, texts, table);
  const zone: ZoneSample = {
    name: texts[numbers[at + ZONE.name.column]],
    start: numbers[at + ZONE.start.column],
    duration: numbers[at + ZONE.duration.column],
    depth: numbers[at + ZONE.depth.column],
  };
  if (numbers[at] & ZONE.rays.bit) zone.rays = numbers[at + ZONE.rays.column];
  return zone;
}

/** The values in the rows from `firstRow` up to `endRow`. */
export function readValues(
  numbers: Float64Array,
  firstRow: number,
  endRow: number,
  texts: readonly string[],
): Record<string, Value> {
  // With no prototype yet, `__proto__` is a name like any other, and adding many names stays quick.
  const values: Record<string, Value> = Object.create(null);
  let last: Value | undefined;
  for (let at = firstRow * VALUE_TABLE.width; at < endRow * VALUE_TABLE.width; at += VALUE_TABLE.width) {
    const value = readValue(numbers, at, texts);
    if (numbers[at + VALUE.continued.column] && Array.isArray(last) && Array.isArray(value)) last.push(...value);
    else {
      values[texts[numbers[at + VALUE.name.column]]] = value;
      last = value;
    }
  }
  return Object.setPrototypeOf(values, Object.prototype);
}

function readValue(numbers: Float64Array, at: number, texts: readonly string[]): Value {
  const mask = numbers[at];
  if (mask & VALUE.number.bit) return numbers[at + VALUE.number.column];
  if (mask & VALUE.boolean.bit) return numbers[at + VALUE.boolean.column] !== 0;
  if (mask & VALUE.text.bit) return texts[numbers[at + VALUE.text.column]];
  const vector: number[] = [];
  for (const { bit, column } of VECTOR_PARTS) if (mask & bit) vector.push(numbers[at + column]);
  return vector;
}
