import type { ConnectOptions, Scope } from './api';
import type { Socket } from './platform';
import { createScope } from './scope';

export type * from './api';

/** Starts recording, and dials the hub in the background. With no hub, the game plays as it would without it. */
export function connect(options?: ConnectOptions): Scope {
  return createScope(options, (url) => new WebSocket(url) as Socket);
}
