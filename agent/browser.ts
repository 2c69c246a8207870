import type { ConnectOptions, Scope } from './api';
import { IN_PAGE, taggedPage } from './in-page';
import { createScope } from './scope';

export type * from './api';

/** Starts recording, and dials the hub in the background. With no hub, the game plays as it would without it. */
export function connect(options?: ConnectOptions): Scope {
  return taggedPage()?.connect(options) ?? createScope(options, IN_PAGE);
}
