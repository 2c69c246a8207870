import WebSocket from 'ws';
import type { ConnectOptions, Scope } from './api';
import type { Socket } from './platform';
import { createScope } from './scope';

export type * from './api';

/** Far longer than a hub that is only busy ever stops reading. */
const STALL_SECONDS = 20;

/** Starts recording, and dials the hub in the background. With no hub, the game plays as it would without it. */
export function connect(options?: ConnectOptions): Scope {
  return createScope(options, { open: openSocket });
}

function openSocket(url: string): Socket {
  const socket = new WebSocket(url, {
    perMessageDeflate: false,
    // Masking guards proxies against pages. With a mask of zeros, `ws` neither copies nor scrambles each batch.
    generateMask: (mask) => mask.fill(0),
    finishRequest(request) {
      request.on('socket', (stream) => stream.unref());
      request.end();
    },
  });
  // A closing handshake would keep the process alive for 30 seconds if the hub did not answer it.
  const close = socket.close.bind(socket);
  socket.close = (...args): void => {
    close(...args);
    socket.terminate();
  };
  endWhenStalled(socket);
  return socket as Socket;
}

/** A write that waits keeps a process alive, even on a socket in the background. So a frozen hub is given up on. */
function endWhenStalled(socket: WebSocket): void {
  // Ticks are counted and not time, so that a game that blocks its own loop does not take that for a frozen hub.
  let stalledTicks = 0;
  const timer = setInterval(() => {
    stalledTicks = socket.bufferedAmount > 0 ? stalledTicks + 1 : 0;
    if (stalledTicks >= STALL_SECONDS) socket.terminate();
  }, 1000).unref();
  const written = (): void => {
    stalledTicks = 0;
  };
  const send = socket.send.bind(socket);
  socket.send = (data: string | Uint8Array): void => send(data, written);
  socket.on('close', () => clearInterval(timer));
}
