import { LIMITS } from '../protocol/limits';
import { BATCH_MARK, RECORD_HEADER_BYTES, RecordKind } from '../protocol/records';
import type { Quaternion, Vector3 } from './api';

/** No record but a text is longer. */
const MAX_RECORD_BYTES = 512;
/** Text numbers are 16 bits. */
const MAX_TEXTS = 0xffff;
/** Enough for every name of a large game, while texts that never repeat cannot pile up. */
const MAX_CACHED_TEXTS = 16_384;

/** Finished batches share arrays of this size, since making an array costs more than filling it. */
const SLAB_BYTES = 1 << 18;

/** A text as the writer keeps it. A handle holds that of its name, which spares it a lookup for each row. */
export interface Text {
  value: string;
  bytes: Uint8Array;
  /** The last batch that it was written to, and its number there. */
  batch: number;
  id: number;
}

export function toText(value: unknown): string {
  return String(value).slice(0, LIMITS.textLength);
}

/** What was thrown, in words. A game's getter can throw anything, even what cannot be made a string. */
export function reasonOf(error: unknown): string {
  try {
    return toText(error instanceof Error ? error.message : error);
  } catch {
    return 'an unknown error';
  }
}

/**
 * Lays records into a reused buffer. Each batch holds its own texts, so any batch can be dropped or sent again.
 * A record counts only once committed, so a call that fails halfway leaves nothing behind.
 */
export class BatchWriter {
  bytes = new Uint8Array(1 << 16);
  view = new DataView(this.bytes.buffer);
  length = 1;
  private at = 0;
  private slab = new Uint8Array();
  private slabUsed = 0;
  private batch = 0;
  private textCount = 0;
  private readonly texts = new Map<string, Text>();
  private readonly utf8 = new TextEncoder();

  constructor() {
    this.bytes[0] = BATCH_MARK;
  }

  /** Whether another row could take the batch past what a message may hold. */
  get full(): boolean {
    return this.length > LIMITS.messageBytes / 2 || this.textCount > MAX_TEXTS - 8;
  }

  /** Gives the batch, and begins the next. */
  take(): Uint8Array {
    const { length } = this;
    if (length > this.slab.length - this.slabUsed) {
      this.slab = new Uint8Array(Math.max(length, SLAB_BYTES));
      this.slabUsed = 0;
    }
    const batch = this.slab.subarray(this.slabUsed, this.slabUsed + length);
    batch.set(this.bytes.subarray(0, length));
    this.slabUsed += length;
    this.length = 1;
    this.textCount = 0;
    this.batch++;
    if (this.texts.size > MAX_CACHED_TEXTS) this.texts.clear();
    return batch;
  }

  keep(value: string): Text {
    let text = this.texts.get(value);
    if (!text) {
      text = { value, bytes: this.utf8.encode(toText(value)), batch: -1, id: 0 };
      this.texts.set(value, text);
    }
    return text;
  }

  /** The number of a text in this batch. Call it before `begin`, as it may write a record of its own. */
  numberOf(text: Text): number {
    return text.batch === this.batch ? text.id : this.addText(text);
  }

  text(value: string): number {
    return this.numberOf(this.keep(value));
  }

  /** A whole record of another batch. */
  copy(record: Uint8Array): void {
    if (this.length + record.length > this.bytes.length) this.grow();
    this.bytes.set(record, this.length);
    this.length += record.length;
    if (record[2] === RecordKind.text) this.textCount++;
  }

  begin(): void {
    if (this.length + MAX_RECORD_BYTES > this.bytes.length) this.grow();
    this.at = this.length + RECORD_HEADER_BYTES;
  }

  commit(kind: number, mask: number): void {
    this.view.setUint16(this.length, this.at - this.length - RECORD_HEADER_BYTES, true);
    this.view.setUint32(this.length + 2, kind | (mask << 8), true);
    this.length = this.at;
  }

  id(text: number): void {
    this.view.setUint16(this.at, text, true);
    this.at += 2;
  }

  flag(on: boolean): void {
    this.bytes[this.at++] = on ? 1 : 0;
  }

  single(value: number): void {
    this.view.setFloat32(this.at, value, true);
    this.at += 4;
  }

  exact(value: number): void {
    this.view.setFloat64(this.at, value, true);
    this.at += 8;
  }

  point(v: Vector3): void {
    const { view, at } = this;
    view.setFloat64(at, v.x, true);
    view.setFloat64(at + 8, v.y, true);
    view.setFloat64(at + 16, v.z, true);
    this.at = at + 24;
  }

  direction(v: Vector3): void {
    const { view, at } = this;
    view.setFloat32(at, v.x, true);
    view.setFloat32(at + 4, v.y, true);
    view.setFloat32(at + 8, v.z, true);
    this.at = at + 12;
  }

  rotation(q: Quaternion): void {
    this.direction(q);
    this.view.setFloat32(this.at, q.w, true);
    this.at += 4;
  }

  exacts(numbers: Float64Array, from: number, count: number): void {
    for (let i = from; i < from + count; i++, this.at += 8) this.view.setFloat64(this.at, numbers[i], true);
  }

  singles(numbers: Float64Array, from: number, count: number): void {
    for (let i = from; i < from + count; i++, this.at += 4) this.view.setFloat32(this.at, numbers[i], true);
  }

  private addText(text: Text): number {
    text.batch = this.batch;
    text.id = this.textCount++;
    if (this.length + MAX_RECORD_BYTES + text.bytes.length > this.bytes.length) this.grow();
    this.bytes.set(text.bytes, this.length + RECORD_HEADER_BYTES);
    this.at = this.length + RECORD_HEADER_BYTES + text.bytes.length;
    this.commit(RecordKind.text, 0);
    return text.id;
  }

  private grow(): void {
    const bytes = new Uint8Array(this.bytes.length * 2);
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }
}

/** Copies a vector to where it waits for the end of the frame. */
export function keepVector(numbers: Float64Array, at: number, v: Vector3): void {
  numbers[at] = v.x;
  numbers[at + 1] = v.y;
  numbers[at + 2] = v.z;
}

export function keepRotation(numbers: Float64Array, at: number, q: Quaternion): void {
  keepVector(numbers, at, q);
  numbers[at + 3] = q.w;
}
