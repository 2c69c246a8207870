import { stat } from 'node:fs/promises';
import type { Command } from 'commander';
import open from 'open';
import { InputError } from '../../protocol/errors';
import { inFile } from '../files/disk-file';
import { startAppHub } from './app-hub';
import { runDesktop } from './desktop';
import { type AppFlags, addAppFlags } from './flags';
import { importFlagsOf } from './import-flags';
import { interrupted, warn } from './terminal';

export function register(program: Command): void {
  program.argument('[file]', 'a recording or a camera log to open');
  addAppFlags(program).action(async (file: string | undefined, flags: AppFlags) => {
    if (program.args.length > 1) {
      const commands = program.commands.map((command) => command.name()).join(', ');
      throw new InputError(`the app opens one file, and "${file}" is not a command (${commands})`);
    }
    if (file !== undefined) await stat(file).catch((error) => Promise.reject(inFile(file, error)));
    if (!flags.browser) {
      const obstacle = await runDesktop(process.argv.slice(2));
      if (obstacle === undefined) return;
      warn(`${obstacle}, so the viewer opens in a browser`);
    }
    await serve(file, flags);
  });
}

async function serve(file: string | undefined, flags: AppFlags): Promise<void> {
  const stop = interrupted();
  const hub = await startAppHub(flags);
  try {
    if (file !== undefined) await Promise.race([hub.open(file, importFlagsOf(flags)), stop]);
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
