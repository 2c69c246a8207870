import { messageOf } from '../../protocol/errors';
import { arePlaytests } from '../check/find-files';
import { startAppHub } from '../cli/app-hub';
import type { AppFlags } from '../cli/flags';
import { importFlagsOf } from '../cli/import-flags';
import type { Hub } from '../hub/hub';
import { PortInUseError } from '../hub/server';

/** The entry of the process in which the desktop app runs its hub, away from the window and the menus. */

let hub: Hub;

const CALLS = {
  async start(flags: AppFlags): Promise<Pick<Hub, 'address' | 'agentUrl' | 'viewerToken'>> {
    try {
      hub = await startAppHub(flags);
    } catch (error) {
      if (!(error instanceof PortInUseError)) throw error;
      // Files can still be read, and a window can say what is wrong better than one that never opens.
      hub = await startAppHub({ ...flags, port: 0 });
      hub.workspace.report(`${error.message}. This window listens at ${hub.agentUrl}`);
    }
    const { address, agentUrl, viewerToken } = hub;
    return { address, agentUrl, viewerToken };
  },
  /** It does not wait: the window shows the progress, or the error. */
  open([paths, flags]: [string[], AppFlags]): void {
    if (arePlaytests(paths)) hub.check(paths, importFlagsOf(flags));
    else hub.open(paths[0], importFlagsOf(flags)).catch((error) => hub.workspace.report(messageOf(error)));
  },
  grant: (path: string): string => hub.workspace.library.grant(path).id,
  report: (alert: string): void => hub.workspace.report(alert),
  close: (_: undefined): Promise<void> => hub.close(),
};

export type HubCalls = typeof CALLS;

process.parentPort.on('message', async ({ data: { id, name, argument } }) => {
  try {
    process.parentPort.postMessage({ id, result: await CALLS[name as keyof HubCalls](argument as never) });
  } catch (error) {
    process.parentPort.postMessage({ id, error: messageOf(error) });
  }
});

// Ctrl-C reaches the whole process group. The app closes the hub in order, so that recordings are complete.
for (const signal of ['SIGINT', 'SIGHUP']) process.on(signal, () => {});
