import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';
import { InputError, messageOf, withAdvice } from '../../protocol/errors';
import { LIMITS } from '../../protocol/limits';
import { DEFAULT_PORT } from '../../protocol/versions';
import { systemReason } from '../files/disk-file';
import { Access, type AccessOptions, type Refusal, urlOf } from './access';
import { sendAutoScript } from './auto-script';
import { badHandshake, dropEmptyProtocols, whyNotHttp, whyNotUpgraded } from './handshake';

/** Sockets that have not said what they are count too, so that they cannot pile up. */
const MAX_CONNECTIONS = 512;
const KEEP_ALIVE_MS = 10_000;

const TOO_LARGE_CODE = 1009;
export const TOO_LARGE = `a message is over the limit of ${LIMITS.messageBytes / 2 ** 20} MiB`;

/** `ws` refuses an oversized message by itself, with a code and no reason. */
class HubSocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    super.close(code, reason ?? (code === TOO_LARGE_CODE ? TOO_LARGE : undefined));
  }
}

export interface ListenOptions extends Partial<AccessOptions> {
  port?: number;
  /** The folder that holds the built viewer, demo and script for games. */
  dist?: string;
}

export class PortInUseError extends InputError {}

export interface Routes {
  agent(socket: WebSocket): void;
  /** A game, or a page that would be one, was turned away at its handshake. */
  refused(refusal: Refusal): void;
  /** Only called with the viewer's token. */
  viewer?(socket: WebSocket, url: URL): void;
  http?(request: IncomingMessage, response: ServerResponse, access: Access): void;
}

export interface Server {
  access: Access;
  /** Host and port, as a URL spells them. */
  address: string;
  agentUrl: string;
  close(): Promise<void>;
}

/** The one port of a hub. Nothing reaches a route that the access rules refuse. */
export async function listen(options: ListenOptions, routes: Routes): Promise<Server> {
  const { port = DEFAULT_PORT, host = '127.0.0.1' } = options;
  const access = new Access({ ...options, host });
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: LIMITS.messageBytes,
    perMessageDeflate: false,
    // A name in another encoding then costs its odd letters, as in a file, and not the connection.
    skipUTF8Validation: true,
    WebSocket: HubSocket,
  });
  const server = createServer(
    { keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS },
    answerHttp(access, routes, options.dist),
  );
  server.maxConnections = MAX_CONNECTIONS;

  server.on('clientError', (error, stream) => {
    const reason = whyNotHttp(error);
    if (reason) routes.refused({ reason });
    turnAway(stream, 400, reason ?? error.message);
  });
  sockets.on('wsClientError', (error, stream, request) => {
    const reason = badHandshake(error.message);
    if (urlOf(request).pathname === '/agent') routes.refused({ reason });
    turnAway(stream, 400, reason);
  });
  server.on('upgrade', answerUpgrade(access, routes, sockets));

  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') {
      throw new PortInUseError(`port ${port} is in use, perhaps by another Camscope`, 'choose another with --port');
    }
    throw new InputError(
      `cannot listen on ${host}:${port} (${systemReason(error) ?? messageOf(error)})`,
      'see --host and --port',
    );
  }
  const address = `${reachable(host)}:${(server.address() as AddressInfo).port}`;
  return {
    access,
    address,
    agentUrl: `ws://${address}/agent${access.agentToken ? `?token=${encodeURIComponent(access.agentToken)}` : ''}`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

function answerHttp(access: Access, routes: Routes, dist: string | undefined): RequestListener {
  return (request, response) => {
    const refusal = access.refuseHost(request);
    const { pathname } = urlOf(request);
    const notUpgraded = pathname === '/agent' ? whyNotUpgraded(request) : undefined;
    if (notUpgraded) routes.refused({ reason: notUpgraded });
    if (refusal) sendText(response, 403, refusal);
    else if (notUpgraded) sendText(response, 400, notUpgraded);
    // A game that has no hub asks here, quietly, whether one has come.
    else if (pathname === '/agent' && request.method === 'HEAD')
      response.writeHead(204, { 'Cross-Origin-Resource-Policy': 'cross-origin', 'Cache-Control': 'no-store' }).end();
    else if (pathname === '/auto.js' && dist)
      sendAutoScript(response, dist).catch(() => sendText(response, 404, 'auto.js has not been built'));
    else if (routes.http) routes.http(request, response, access);
    else sendText(response, 404, 'this hub only records');
  };
}

function answerUpgrade(
  access: Access,
  routes: Routes,
  sockets: WebSocketServer,
): (request: IncomingMessage, stream: Duplex, head: Buffer) => void {
  return (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    const url = urlOf(request);
    const isAgent = url.pathname === '/agent';
    const isViewer = url.pathname.startsWith('/viewer');
    const route = isAgent ? routes.agent : isViewer ? routes.viewer : undefined;
    const barred =
      access.refuseHost(request) ?? (isViewer ? access.refuseViewer(request) : access.refuseAgent(request));
    const refusal = barred === undefined ? (isViewer ? undefined : access.refuseOrigin(request)) : { reason: barred };
    if (refusal || !route) {
      const reason = refusal?.reason ?? (isViewer ? 'this hub only records' : "a game's URL must have the path /agent");
      if (!isViewer) routes.refused(refusal ?? { reason });
      turnAway(stream, refusal ? 403 : 404, withAdvice(reason, refusal?.flagAdvice));
    } else {
      dropEmptyProtocols(request);
      sockets.handleUpgrade(request, stream, head, (socket) => route(socket, url));
    }
  };
}

function turnAway(stream: Duplex, status: number, text: string): void {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Type: text/plain`;
  if (stream.writable) stream.end(`${head}\r\n\r\n${text}`, () => stream.destroy());
  else stream.destroy();
}

export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', 'X-Content-Type-Options': 'nosniff' });
  response.end(text);
}

/** "Every address" is not one that a phone can dial. */
function reachable(host: string): string {
  if (host !== '0.0.0.0' && host !== '::') return host.includes(':') ? `[${host}]` : host;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((address) => address?.family === 'IPv4' && !address.internal)?.address ?? '127.0.0.1';
}
