import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Command } from 'commander';
import open from 'open';
import { InputError } from '../../protocol/errors';
import { arePlaytests, findFiles } from '../check/find-files';
import { inFile } from '../files/disk-file';
import { startAppHub } from './app-hub';
import { runDesktop } from './desktop';
import { type AppFlags, addAppFlags } from './flags';
import { importFlagsOf } from './import-flags';
import { interrupted, warn } from './terminal';

export function register(program: Command): void {
  program.argument('[file...]', 'a recording or a camera log to open; several, or a folder, open as playtests');
  addAppFlags(program).action(async (files: string[], flags: AppFlags) => {
    const [first] = files;
    if (files.length > 1 && /^[\w-]+$/.test(first) && !existsSync(first)) {
      const commands = program.commands.map((command) => command.name()).join(', ');
      throw new InputError(`"${first}" is not a command (${commands}), nor a file`);
    }
    if (files.length === 1) await stat(first).catch((error) => Promise.reject(inFile(first, error)));
    // A folder with no runs is refused here, before any window opens.
    await findFiles(files);
    if (!flags.browser) {
      const obstacle = await runDesktop(process.argv.slice(2));
      if (obstacle === undefined) return;
      warn(`${obstacle}, so the viewer opens in a browser`);
    }
    await serve(files, flags);
  });
}

async function serve(files: string[], flags: AppFlags): Promise<void> {
  const stop = interrupted();
  const hub = await startAppHub(flags);
  try {
    if (arePlaytests(files)) hub.check(files, importFlagsOf(flags));
    else if (files.length > 0) await Promise.race([hub.open(files[0], importFlagsOf(flags)), stop]);
    const url = `http://${hub.address}/?token=${hub.viewerToken}${flags.demo ? '&demo=1' : ''}`;
    process.stdout.write(`Listening: ${hub.agentUrl}\nViewer: ${url}\n`);
    if (flags.open) {
      const failed = (): void => warn('no browser could be started: open the address above in one');
      open(url).then((child) => child.on('error', failed), failed);
    }
    await stop;
  } finally {
    await hub.close();
  }
}
