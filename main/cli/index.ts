import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError, messageOf } from '../../protocol/errors';
import { register as app } from './app';
import { register as check } from './check';
import { register as diff } from './diff';
import { register as exportCommand } from './export';
import { printable } from './import-flags';
import { register as info } from './info';
import { register as record } from './record';

const BAD_USAGE = 2;

const program = new Command('camscope')
  .description('A debugger and profiler for game cameras')
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError('(see --help)')
  .exitOverride();

for (const register of [app, record, info, exportCommand, check, diff]) register(program);

// A reader such as `head` may leave early.
process.stdout.on('error', () => {});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
    return;
  }
  const text = error instanceof InputError ? error.message : `internal error: ${messageOf(error)}`;
  process.stderr.write(`camscope: ${printable(text)}\n`);
  process.exitCode = BAD_USAGE;
});
