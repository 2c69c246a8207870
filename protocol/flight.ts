import { InputError } from './errors';

/**
 * A flight recording is what the agent would send a hub that connected now: after the signature and a version byte,
 * each message as a u32 length and its bytes. A JSON message starts with `{`; any other is a batch of frames.
 */
export const FLIGHT_SIGNATURE = 'CAMSCOPE-FLIGHT';
const FLIGHT_VERSION = 1;
const HEADER_BYTES = FLIGHT_SIGNATURE.length + 1;

export function packFlight(messages: (string | Uint8Array)[]): Uint8Array<ArrayBuffer> {
  const utf8 = new TextEncoder();
  const parts = messages.map((message) => (typeof message === 'string' ? utf8.encode(message) : message));
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + 4 + part.length, HEADER_BYTES));
  const view = new DataView(bytes.buffer);
  utf8.encodeInto(FLIGHT_SIGNATURE, bytes);
  bytes[HEADER_BYTES - 1] = FLIGHT_VERSION;
  let at = HEADER_BYTES;
  for (const part of parts) {
    view.setUint32(at, part.length, true);
    bytes.set(part, at + 4);
    at += 4 + part.length;
  }
  return bytes;
}

export function unpackFlight(bytes: Uint8Array): { messages: (string | Uint8Array)[]; truncated: boolean } {
  const version = bytes[HEADER_BYTES - 1];
  if (version > FLIGHT_VERSION) {
    throw new InputError(`this flight recording is version ${version}, newer than ${FLIGHT_VERSION}: upgrade Camscope`);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const utf8 = new TextDecoder();
  const messages: (string | Uint8Array)[] = [];
  let at = HEADER_BYTES;
  while (at + 4 <= bytes.length) {
    const end = at + 4 + view.getUint32(at, true);
    if (end > bytes.length) break;
    const part = bytes.subarray(at + 4, end);
    messages.push(part[0] === 0x7b ? utf8.decode(part) : part);
    at = end;
  }
  return { messages, truncated: at !== bytes.length };
}
