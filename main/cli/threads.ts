import { join } from 'node:path';
import type { AnalysisConfig } from '../../core/analysis/config';
import { convertInThread } from '../files/convert-in-thread';
import { decodeInThread } from '../files/decode-in-thread';
import type { OpenOptions } from '../files/open';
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

/** How to open a file whose frames only the rules will read. */
export function openingToJudge(config: AnalysisConfig): Pick<OpenOptions, 'decodeElsewhere'> {
  return {
    decodeElsewhere: (path) => decodeInThread(join(DIST, 'main', 'decode-thread.cjs'), { path, config }),
  };
}
