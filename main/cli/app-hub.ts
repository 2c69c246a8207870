import { join } from 'node:path';
import { convertInThread } from '../files/convert-in-thread';
import { type Hub, startHub } from '../hub/hub';
import { type AppFlags, listenOptionsOf } from './flags';
import { warn } from './terminal';

/** Every bundle of the Node code is in `dist/main`. */
export const DIST = join(__dirname, '..');

/** The hub of the app, as the built package runs it. */
export function startAppHub(flags: AppFlags): Promise<Hub> {
  return startHub({
    ...listenOptionsOf(flags),
    dataDir: flags.dataDir,
    config: flags.config,
    tuning: flags.tuning,
    dist: DIST,
    convert: convertInThread(join(DIST, 'main', 'convert-thread.cjs')),
    onProblem: warn,
  });
}
