import { crc32Final, crc32Update } from '@foxglove/crc';

/** CRC-32, as MCAP has it. `before` is the checksum of the bytes that came before these. */
export function crc32(bytes: Uint8Array, before = 0): number {
  return crc32Final(crc32Update(~before, bytes));
}
