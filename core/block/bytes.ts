import { InputError } from '../../protocol/errors';

export function malformed(): InputError {
  return new InputError('a block of frames is malformed');
}

export class ByteWriter {
  bytes = new Uint8Array(4096);
  length = 0;

  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const bytes = new Uint8Array(Math.max(this.length + count, this.bytes.length * 2));
    bytes.set(this.bytes);
    this.bytes = bytes;
  }

  /** Seven bits a byte, lowest first. The top bit says that more follow. */
  varint(value: number): void {
    this.reserve(5);
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.bytes[this.length++] = (rest & 127) | 128;
    this.bytes[this.length++] = rest;
  }

  /** Bytes, after their length. */
  section(bytes: Uint8Array): void {
    this.varint(bytes.length);
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  written(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}

export class ByteReader {
  at = 0;
  private readonly view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  /** Four bytes, lowest first. Those past the end are 0. */
  wordAt(at: number): number {
    const { bytes } = this;
    if (at + 4 <= bytes.length) return this.view.getInt32(at, true);
    let word = 0;
    for (let i = bytes.length - 1; i >= at; i--) word = (word << 8) | bytes[i];
    return word;
  }

  /** Whether the bytes that come next are the same as those from `start` up to `end`. */
  repeats(start: number, end: number): boolean {
    const { bytes, at } = this;
    for (let i = start; i < end; i++) if (bytes[i] !== bytes[at + i - start]) return false;
    return true;
  }

  get remaining(): number {
    return this.bytes.length - this.at;
  }

  varint(): number {
    let value = 0;
    for (let weight = 1; weight < 2 ** 35 && this.at < this.bytes.length; weight *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw malformed();
  }

  /** A number of things that each take at least a byte, so that it is safe to allocate for them. */
  count(): number {
    const count = this.varint();
    if (count > this.remaining) throw malformed();
    return count;
  }

  section(): Uint8Array {
    const length = this.count();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}
