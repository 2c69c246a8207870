import { join } from 'node:path';
import { convertInThread } from '../files/convert-in-thread';
import type { HubOptions } from '../hub/hub';
import { indexersInThread } from '../hub/indexers';
import { DIST } from '../paths';

/** The built package converts and indexes in threads, so that neither holds up live games. */
export function builtThreads(): Pick<HubOptions, 'convert' | 'indexers'> {
  return {
    convert: convertInThread(join(DIST, 'main', 'convert-thread.cjs')),
    indexers: indexersInThread(join(DIST, 'main', 'index-thread.cjs')),
  };
}
