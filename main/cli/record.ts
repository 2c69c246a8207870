import type { Command } from 'commander';
import { counted } from '../../core/analysis/words/units';
import { startRecorder } from '../hub/recorder';
import { DIST } from '../paths';
import { addListenFlags, type ListenFlags, listenOptionsOf } from './flags';
import { interrupted, warn } from './terminal';
import { builtThreads } from './threads';

export function register(program: Command): void {
  const command = program
    .command('record')
    .description('record games with no window, and exit with 1 if there were no frames or a game was turned away')
    .requiredOption('--out <file>', 'the .mcap file of the first run; later runs get -2, -3 and so on')
    .option('--once', 'end when the game leaves, or is turned away');
  addListenFlags(command).action(async (flags: ListenFlags & { out: string; once?: boolean }) => {
    const stop = interrupted();
    const recorder = await startRecorder({
      ...listenOptionsOf(flags),
      ...builtThreads(),
      dist: DIST,
      out: flags.out,
      onAlert: warn,
    });
    process.stdout.write(`Listening: ${recorder.agentUrl}\n`);
    await Promise.race(flags.once ? [stop, recorder.idle] : [stop]);
    const { runs, turnedAway } = await recorder.close();
    const isEmpty = runs.every(({ frames }) => frames === 0);
    if (isEmpty)
      warn(runs.length > 0 || turnedAway ? 'no frames were recorded' : 'no game connected, so nothing was written');
    if (isEmpty || turnedAway) process.exitCode = 1;
    for (const { path, frames, failed } of runs) {
      if (failed) process.exitCode = 2;
      else process.stderr.write(`Recorded ${counted(frames, 'frame')} to ${path}\n`);
    }
  });
}
