import { LIMITS } from '../protocol/limits';
import { RECORD_HEADER_BYTES, RecordKind } from '../protocol/records';
import { BatchWriter } from './batch-writer';

/** A placement is a position, a rotation, a scale, and the mask of those that were given. */
export const PLACEMENT_NUMBERS = 11;
export const MASK_AT = 10;
export const ROTATION = 0b100;
export const SCALE = 0b1000;

/** Ends a row that has been begun with its mesh's name. */
export function writePlacement(writer: BatchWriter, numbers: Float64Array): void {
  const mask = numbers[MASK_AT];
  writer.exacts(numbers, 0, 3);
  if (mask & ROTATION) writer.singles(numbers, 3, 4);
  if (mask & SCALE) writer.singles(numbers, 7, 3);
  writer.commit(RecordKind.transform, mask);
}

/** A copy of a batch whose first frame begins with these placements. Its own come after them, and so win. */
export function withPlacements(batch: Uint8Array, placed: [string, Float64Array][]): Uint8Array {
  const writer = new BatchWriter();
  const rows: Uint8Array[] = [];
  let room: number = LIMITS.rowsPerFrame;
  let inFirstFrame = true;
  for (let at = 1; at < batch.length; ) {
    const record = batch.subarray(at, at + RECORD_HEADER_BYTES + batch[at] + 256 * batch[at + 1]);
    const kind = record[2];
    at += record.length;
    // Texts are numbered in order, so its own come first.
    if (kind === RecordKind.text) writer.copy(record);
    else rows.push(record);
    if (kind === RecordKind.frame) inFirstFrame = false;
    if (kind === RecordKind.transform && inFirstFrame) room--;
  }
  for (const [name, numbers] of placed.slice(0, room)) {
    if (writer.full) break;
    const id = writer.text(name);
    writer.begin();
    writer.id(id);
    writePlacement(writer, numbers);
  }
  for (const row of rows) writer.copy(row);
  return writer.take();
}
