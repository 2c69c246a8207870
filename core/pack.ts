import { decode, ExtensionCodec, encode } from '@msgpack/msgpack';

/** Plain data as MessagePack, which keeps what JSON would not: NaN, and typed arrays at the cost of a copy. */

const extensionCodec = new ExtensionCodec();
for (const [type, Numbers] of [Float64Array, Uint32Array].entries()) {
  extensionCodec.register({
    type,
    encode: (value) =>
      value instanceof Numbers ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : null,
    decode: (bytes) => new Numbers(new Uint8Array(bytes).buffer),
  });
}

export function pack(value: unknown): Uint8Array {
  return encode(value, { extensionCodec, ignoreUndefined: true });
}

export function unpack<T>(bytes: Uint8Array): T {
  return decode(bytes, { extensionCodec }) as T;
}
