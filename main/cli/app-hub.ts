import { type Hub, startHub } from '../hub/hub';
import { DIST } from '../paths';
import { type AppFlags, listenOptionsOf } from './flags';
import { warn } from './terminal';
import { builtThreads } from './threads';

/** The hub of the app, as the built package runs it. */
export function startAppHub(flags: AppFlags): Promise<Hub> {
  return startHub({
    ...listenOptionsOf(flags),
    dataDir: flags.dataDir,
    config: flags.config,
    tuning: flags.tuning,
    dist: DIST,
    ...builtThreads(),
    onAlert: warn,
  });
}
