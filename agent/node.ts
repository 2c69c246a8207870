import WebSocket from 'ws';
import type { ConnectOptions, Scope } from './api';
import type { Socket } from './platform';
import { createScope } from './scope';

export type * from './api';

/** Starts recording, and dials the hub in the background. With no hub, the game plays as it would without it. */
export function connect(options?: ConnectOptions): Scope {
  return createScope(options, openSocket);
}

function openSocket(url: string): Socket {
  const socket = new WebSocket(url, {
    perMessageDeflate: false,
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
  return socket as Socket;
}
