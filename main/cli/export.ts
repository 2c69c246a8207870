import type { Command } from 'commander';
import { counted } from '../../core/analysis/words/units';
import { InputError } from '../../protocol/errors';
import { isSameFile } from '../files/disk-file';
import { SAVE_FORMATS, saveSource } from '../files/save';
import { parseSeconds } from './flags';
import { addImportFlags, type ImportFlags, openWithFlags } from './import-flags';
import { INTERRUPTED, interrupted, printable } from './terminal';

interface ExportFlags extends ImportFlags {
  out: string;
  from?: number;
  to?: number;
  camera?: string;
  pictures: boolean;
  tape: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('export')
    .description('convert a file, or a part of it, to another format')
    .argument('<file>', 'any file that the app opens')
    .requiredOption('--out <file>', `where to write: ${SAVE_FORMATS}`)
    .option('--from <seconds>', 'start at this game time', parseSeconds)
    .option('--to <seconds>', 'end at this game time', parseSeconds)
    .option('--camera <name>', 'the camera that a CSV holds, in place of the active one')
    .option('--no-pictures', "leave out the stills of the game's picture")
    .option('--no-tape', "leave out the tape, which holds the game's address and the player's input");
  addImportFlags(command).action(run);
}

async function run(path: string, flags: ExportFlags): Promise<void> {
  const { out, from, to, camera, level } = flags;
  for (const input of level === undefined ? [path] : [path, level]) {
    if (await isSameFile(input, out))
      throw new InputError(`--out would replace ${input}, which is being read: choose another name`);
  }
  // Stopping by a signal lets the temporary file be removed.
  const interrupt = new AbortController();
  const { signal } = interrupt;
  void interrupted().then(() => interrupt.abort());
  try {
    const { frames, warnings } = await saveSource(await openWithFlags(path, flags, { signal }), out, {
      namesFlags: true,
      from,
      to,
      camera,
      pictures: flags.pictures,
      tape: flags.tape,
      signal,
    });
    for (const warning of warnings) process.stderr.write(`${printable(`${out}: warning: ${warning}`)}\n`);
    process.stdout.write(`Wrote ${counted(frames, 'frame')} to ${out}\n`);
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = INTERRUPTED;
  }
}
