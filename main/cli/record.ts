import type { Command } from 'commander';
import { counted } from '../../core/analysis/words';
import { startRecorder } from '../hub/recorder';
import { addListenFlags, type ListenFlags, listenOptionsOf } from './flags';
import { interrupted, warn } from './terminal';

export function register(program: Command): void {
  const command = program
    .command('record')
    .description('record games with no window')
    .requiredOption('--out <file>', 'the .mcap file of the first run; later runs get -2, -3 and so on')
    .option('--once', 'end when the game leaves');
  addListenFlags(command).action(async (flags: ListenFlags & { out: string; once?: boolean }) => {
    const stop = interrupted();
    const recorder = await startRecorder({ ...listenOptionsOf(flags), out: flags.out, onProblem: warn });
    process.stdout.write(`Listening: ${recorder.agentUrl}\n`);
    await Promise.race(flags.once ? [stop, recorder.idle] : [stop]);
    const recorded = await recorder.close();
    if (recorded.length === 0) warn('no game connected, so nothing was written');
    for (const { path, frames, failed } of recorded) {
      if (failed) process.exitCode = 2;
      else process.stderr.write(`Recorded ${counted(frames, 'frame')} to ${path}\n`);
    }
  });
}
