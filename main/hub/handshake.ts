import type { IncomingMessage } from 'node:http';

/** What other engines' WebSocket clients get wrong before their first message. */

/** The first byte of a TLS connection. */
const TLS_HANDSHAKE = 0x16;

/** A client that is given no subprotocol, or an empty one, may still send the header, which `ws` would refuse. */
export function dropEmptyProtocols({ headers }: IncomingMessage): void {
  const named = (headers['sec-websocket-protocol'] ?? '').split(',').map((name) => name.trim());
  headers['sec-websocket-protocol'] = [...new Set(named)].filter(Boolean).join(',') || undefined;
}

export function badHandshake(fault: string): string {
  return `its WebSocket handshake is not valid (${fault})`;
}

/** For a request that came as a plain one, if it was meant as a handshake. */
export function whyNotUpgraded({ headers }: IncomingMessage): string | undefined {
  if (headers.upgrade === undefined && headers['sec-websocket-key'] === undefined) return undefined;
  return badHandshake('it needs both "Connection: Upgrade" and "Upgrade: websocket"');
}

/** For bytes that are not HTTP, if they look like a game's. */
export function whyNotHttp({ rawPacket, message }: Error & { rawPacket?: Buffer }): string | undefined {
  if (rawPacket?.[0] === TLS_HANDSHAKE) return 'it asked for an encrypted connection: use ws://, and not wss://';
  return rawPacket?.includes('GET /agent') ? badHandshake(message) : undefined;
}
