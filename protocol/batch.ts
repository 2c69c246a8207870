import { InputError, overLimit } from './errors';
import { LIMITS } from './limits';
import { BATCH_MARK, RECORD_HEADER_BYTES, RecordKind } from './records';
import { type FieldType, MAX_ROW_WIDTH, type RowSink, requiredMask, TABLES, type Table, tableOfKind } from './tables';

const WIRE_BYTES: Record<FieldType, number> = { exact: 8, measure: 8, single: 4, text: 2, flag: 1 };
const SIZES = TABLES.map(({ fields }) => fields.map(({ type }) => WIRE_BYTES[type]));
const REQUIRED = TABLES.map(requiredMask);
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
const row = new Float64Array(MAX_ROW_WIDTH);

/** Reads a binary batch of frames into a sink. Kinds and fields that this version does not know are skipped. */
export function readBatch(bytes: Uint8Array, sink: RowSink): void {
  if (bytes[0] !== BATCH_MARK) throw new InputError('a binary message is not a batch of frames');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const texts: number[] = [];
  let inFrame = false;
  for (let at = 1; at < bytes.length; ) {
    const start = at + RECORD_HEADER_BYTES;
    const end = start > bytes.length ? Number.POSITIVE_INFINITY : start + view.getUint16(at, true);
    if (end > bytes.length) throw new InputError('a batch of frames ends in the middle of a record');
    const head = view.getUint32(at + 2, true);
    const kind = head & 0xff;
    const table = tableOfKind(kind);
    if (kind === RecordKind.text) {
      const text = utf8.decode(bytes.subarray(start, end));
      if (text.length > LIMITS.textLength) throw overLimit('characters in a name', LIMITS.textLength);
      texts.push(sink.intern(text));
    } else if (table) {
      readRow(view, start, end, table, head >>> 8, texts);
      sink.row(table, row);
      inFrame = kind !== RecordKind.frame;
    }
    at = end;
  }
  if (inFrame) throw new InputError('a batch ends in the middle of a frame');
}

function readRow(view: DataView, start: number, end: number, table: Table, mask: number, texts: number[]): void {
  const required = REQUIRED[table.kind - 1];
  if ((mask & required) !== required) throw new InputError(`a record of ${table.list} lacks a required field`);
  for (let i = 1; i < table.width; i++) row[i] = 0;
  row[0] = mask & ((1 << table.fields.length) - 1);
  let at = start;
  const sizes = SIZES[table.kind - 1];
  for (let field = 0; field < sizes.length && mask >>> field; field++) {
    if (!((mask >>> field) & 1)) continue;
    const { width, column } = table.fields[field];
    const size = sizes[field];
    if (at + size * width > end) throw new InputError(`a record of ${table.list} is shorter than its fields`);
    for (let i = column; i < column + width; i++, at += size) {
      if (size === 8) row[i] = view.getFloat64(at, true);
      else if (size === 4) row[i] = view.getFloat32(at, true);
      else if (size === 1) row[i] = view.getUint8(at) ? 1 : 0;
      else row[i] = texts[view.getUint16(at, true)] ?? unknownText(table);
    }
  }
}

function unknownText(table: Table): never {
  throw new InputError(`a record of ${table.list} uses a name that its batch does not hold`);
}
