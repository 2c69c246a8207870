import type { CameraSample, Frame, Quat, RaySample, Value, Vec3, ZoneSample } from '../../protocol/frame';
import { RecordKind } from '../../protocol/records';
import { FRAME_TABLE, TABLES, type Table, VALUE_TABLE } from '../../protocol/tables';

/**
 * Turns rows into the objects of a frame. The usual fields of the commonest rows are written out: a property that the
 * code names is several times quicker to set than one that a table names.
 */

type Json = Record<string, unknown>;
/** `at` is where the row starts in `numbers`, and `before` is the row before it in its frame. */
type RowReader = (numbers: Float64Array, at: number, texts: readonly string[], table: Table, before?: object) => object;

const FRAME = FRAME_TABLE.field;
const CAMERA = TABLES[RecordKind.camera - 1].field;
const RAY = TABLES[RecordKind.ray - 1].field;
const ZONE = TABLES[RecordKind.zone - 1].field;
const VALUE = VALUE_TABLE.field;
const WHOLE_ZONE = ZONE.name.bit | ZONE.start.bit | ZONE.duration.bit | ZONE.depth.bit;
const VECTOR_PARTS = [VALUE.x, VALUE.y, VALUE.z, VALUE.w];

export function readerOf({ kind }: Table): RowReader {
  if (kind === RecordKind.ray) return readRay as RowReader;
  if (kind === RecordKind.camera) return readCamera;
  return kind === RecordKind.zone ? readZone : readRow;
}

function readRow(numbers: Float64Array, at: number, texts: readonly string[], table: Table): object {
  return readFields({}, numbers[at], numbers, at, texts, table);
}

/** Those that `mask` has. */
function readFields<Row extends object>(
  row: Row,
  mask: number,
  numbers: Float64Array,
  at: number,
  texts: readonly string[],
  table: Table,
): Row {
  const into = row as Json;
  for (const { name, type, width, bit, column } of table.fields) {
    if (bit > mask) break;
    if (!(mask & bit)) continue;
    const first = at + column;
    if (type === 'text') into[name] = texts[numbers[first]];
    else if (type === 'flag') into[name] = numbers[first] !== 0;
    else if (width === 1) into[name] = numbers[first];
    else if (width === 2) into[name] = [numbers[first], numbers[first + 1]];
    else if (width === 3) into[name] = vec3(numbers, first);
    else into[name] = vec4(numbers, first);
  }
  return row;
}

function vec3(numbers: Float64Array, at: number): Vec3 {
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}

function vec4(numbers: Float64Array, at: number): Quat {
  return [numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]];
}

/** Without its lists. */
export function readFrameRow(numbers: Float64Array, at: number, texts: readonly string[]): Frame {
  const mask = numbers[at];
  const frame: Frame = { type: 'frame', time: numbers[at + FRAME.time.column] };
  if (mask & FRAME.frame.bit) frame.frame = numbers[at + FRAME.frame.column];
  if (mask & FRAME.dt.bit) frame.dt = numbers[at + FRAME.dt.column];
  if (mask & FRAME.wallDt.bit) frame.wallDt = numbers[at + FRAME.wallDt.column];
  if (mask & FRAME.timeScale.bit) frame.timeScale = numbers[at + FRAME.timeScale.column];
  if (mask & FRAME.held.bit) frame.held = numbers[at + FRAME.held.column] !== 0;
  if (mask & FRAME.dropped.bit) frame.dropped = numbers[at + FRAME.dropped.column];
  if (mask & FRAME.duration.bit) frame.duration = numbers[at + FRAME.duration.column];
  if (mask & FRAME.agentDuration.bit) frame.agentDuration = numbers[at + FRAME.agentDuration.column];
  if (mask & FRAME.agentBytes.bit) frame.agentBytes = numbers[at + FRAME.agentBytes.column];
  return readFields(frame, mask & (-2 * FRAME.agentBytes.bit), numbers, at, texts, FRAME_TABLE);
}

function readCamera(numbers: Float64Array, at: number, texts: readonly string[], table: Table): CameraSample {
  const mask = numbers[at];
  const camera: CameraSample = {
    name: texts[numbers[at + CAMERA.name.column]],
    position: vec3(numbers, at + CAMERA.position.column),
  };
  if (mask & CAMERA.rotation.bit) camera.rotation = vec4(numbers, at + CAMERA.rotation.column);
  if (mask & CAMERA.fov.bit) camera.fov = numbers[at + CAMERA.fov.column];
  if (mask & CAMERA.orthoHeight.bit) camera.orthoHeight = numbers[at + CAMERA.orthoHeight.column];
  if (mask & CAMERA.aspect.bit) camera.aspect = numbers[at + CAMERA.aspect.column];
  if (mask & CAMERA.near.bit) camera.near = numbers[at + CAMERA.near.column];
  if (mask & CAMERA.far.bit) camera.far = numbers[at + CAMERA.far.column];
  if (mask & CAMERA.target.bit) camera.target = texts[numbers[at + CAMERA.target.column]];
  if (mask & CAMERA.desiredPosition.bit) camera.desiredPosition = vec3(numbers, at + CAMERA.desiredPosition.column);
  if (mask & CAMERA.desiredRotation.bit) camera.desiredRotation = vec4(numbers, at + CAMERA.desiredRotation.column);
  if (mask & CAMERA.lookAt.bit) camera.lookAt = vec3(numbers, at + CAMERA.lookAt.column);
  if (mask & CAMERA.active.bit) camera.active = numbers[at + CAMERA.active.column] !== 0;
  return readFields(camera, mask & (-2 * CAMERA.active.bit), numbers, at, texts, table);
}

/** Rays that start at one point share it. */
function readRay(numbers: Float64Array, at: number, texts: readonly string[], _: Table, before?: RaySample): RaySample {
  const start = at + RAY.from.column;
  const shared = before?.from;
  const isShared =
    shared &&
    Object.is(shared[0], numbers[start]) &&
    Object.is(shared[1], numbers[start + 1]) &&
    Object.is(shared[2], numbers[start + 2]);
  const ray: RaySample = {
    name: texts[numbers[at + RAY.name.column]],
    from: isShared ? shared : vec3(numbers, start),
    to: vec3(numbers, at + RAY.to.column),
  };
  if (numbers[at] & RAY.hit.bit) ray.hit = numbers[at + RAY.hit.column];
  if (numbers[at] & RAY.material.bit) ray.material = texts[numbers[at + RAY.material.column]];
  return ray;
}

function readZone(numbers: Float64Array, at: number, texts: readonly string[], table: Table): object {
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
