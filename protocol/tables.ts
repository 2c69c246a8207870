import { RecordKind } from './records';

/**
 * The layout of everything in a frame. Batches, blocks and the camera log are all read through it.
 * A field's place is its bit in a row's mask, so fields and tables are only ever added at the end.
 */

/**
 * `exact` keeps 64 bits and `single` 32. `measure` travels with 64 and is stored with 32 while it is small, so that
 * a timestamp or a far coordinate stays whole. `text` is a number in a table of strings.
 */
export type FieldType = 'exact' | 'single' | 'measure' | 'flag' | 'text';

export interface Field {
  name: string;
  type: FieldType;
  /** How many numbers it holds. */
  width: number;
  required: boolean;
  bit: number;
  /** Where its first number is in a row. */
  column: number;
}

export interface Table {
  kind: number;
  /** The property of a frame that holds these rows. The frame's own row is `frame`. */
  list: string;
  fields: Field[];
  field: Record<string, Field>;
  /** Numbers in a row, with the mask in column 0. */
  width: number;
}

type FieldSpec = [type: FieldType, width?: number];

const text: FieldSpec = ['text'];
const flag: FieldSpec = ['flag'];
const exact: FieldSpec = ['exact'];
const single: FieldSpec = ['single'];
const measure: FieldSpec = ['measure'];
const point: FieldSpec = ['exact', 3];
const direction: FieldSpec = ['single', 3];
const rotation: FieldSpec = ['single', 4];
const rect: FieldSpec = ['single', 4];

function table(
  kind: number,
  list: string,
  required: Record<string, FieldSpec>,
  optional: Record<string, FieldSpec> = {},
): Table {
  let column = 1;
  const fields = Object.entries({ ...required, ...optional }).map(([name, [type, width = 1]], index): Field => {
    column += width;
    return { name, type, width, required: name in required, bit: 1 << index, column: column - width };
  });
  return { kind, list, fields, field: Object.fromEntries(fields.map((f) => [f.name, f])), width: column };
}

export const FRAME_TABLE = table(
  RecordKind.frame,
  'frame',
  { time: exact },
  {
    frame: exact,
    dt: exact,
    wallDt: single,
    timeScale: single,
    held: flag,
    dropped: exact,
    duration: single,
    agentDuration: single,
    agentBytes: single,
    clockRestart: exact,
  },
);

/** A vector is `x` to `w`; one of more than four numbers goes on in rows marked `continued`. */
export const VALUE_TABLE = table(
  RecordKind.value,
  'values',
  { name: text },
  { number: measure, boolean: flag, text, x: exact, y: exact, z: exact, w: exact, continued: flag },
);

export const TABLES: readonly Table[] = [
  FRAME_TABLE,
  table(
    RecordKind.camera,
    'cameras',
    { name: text, position: point },
    {
      rotation,
      fov: single,
      orthoHeight: single,
      aspect: single,
      near: single,
      far: single,
      target: text,
      desiredPosition: point,
      desiredRotation: rotation,
      lookAt: point,
      active: flag,
      cut: flag,
      aiming: flag,
      shakePosition: direction,
      shakeRotation: rotation,
      blendFrom: text,
      blendTo: text,
      blendWeight: single,
      viewport: rect,
      lensShift: ['single', 2],
    },
  ),
  table(RecordKind.stage, 'stages', { camera: text, name: text, position: point }, { rotation, fov: single }),
  table(RecordKind.target, 'targets', { name: text, position: point }, { radius: single }),
  VALUE_TABLE,
  table(RecordKind.ray, 'rays', { name: text, from: point, to: point }, { hit: single, material: text }),
  table(
    RecordKind.shape,
    'shapes',
    { name: text, kind: text, position: point },
    { radius: single, size: direction, rotation, to: point, height: single, normal: direction, text, layer: text },
  ),
  table(RecordKind.hint, 'hints', { name: text }, { priority: exact, active: flag }),
  table(RecordKind.zone, 'zones', { name: text }, { start: single, duration: single, depth: single, rays: single }),
  table(RecordKind.event, 'events', { name: text }, { text }),
  table(RecordKind.input, 'inputs', { name: text }, { x: single, y: single }),
  table(RecordKind.controlFrame, 'controlFrames', { name: text, position: point, forward: direction }),
  table(RecordKind.transform, 'transforms', { name: text, position: point }, { rotation, scale: direction }),
  table(RecordKind.guide, 'guides', { camera: text, name: text, rect }),
  table(
    RecordKind.write,
    'writes',
    { camera: text, name: text },
    { moved: single, turned: single, parent: text, file: text, line: single },
  ),
  table(
    RecordKind.aid,
    'aids',
    { name: text },
    { position: point, force: direction, point: single, weight: single, origin: point },
  ),
  table(
    RecordKind.transition,
    'transitions',
    { kind: text, from: text, to: text },
    { progress: single, angle: single },
  ),
];

export function tableOfKind(kind: number): Table | undefined {
  return TABLES[kind - 1];
}

/** The bits that every row of the table has. */
export function requiredMask(table: Table): number {
  return table.fields.reduce((mask, field) => (field.required ? mask | field.bit : mask), 0);
}

/** A row is numbers in the table's columns, and is only valid during the call. A frame's own row comes last. */
export interface RowSink {
  /** The number that stands for this string in rows. */
  intern(text: string): number;
  row(table: Table, row: Float64Array): void;
}

export const MAX_ROW_WIDTH = Math.max(...TABLES.map(({ width }) => width));
