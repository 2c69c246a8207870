import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError } from '../../protocol/errors';
import { register as app } from './app';
import { register as check } from './check';
import { register as diff } from './diff';
import { register as exportCommand } from './export';
import { register as info } from './info';
import { register as record } from './record';
import { register as replay } from './replay';
import { BAD_USAGE, errorText, warn } from './terminal';
import { register as tune } from './tune';

// V8 takes a block's frames for long-lived when its first collections find them all alive. They are not, and making them
// in the old generation costs a third more time.
setFlagsFromString('--no-allocation-site-pretenuring');

const program = new Command('camscope')
  .description('A debugger and profiler for game cameras')
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError('(see --help)')
  .helpCommand(true)
  .exitOverride()
  // Such a flag would be taken for the app's, and do nothing.
  .hook('preSubcommand', (root, command) => {
    const early = root.options.find((option) => root.getOptionValueSource(option.attributeName()) === 'cli');
    if (early) throw new InputError(`the flags of "${command.name()}" go after it, and ${early.long} is before it`);
  });

for (const register of [app, record, info, exportCommand, check, replay, tune, diff]) register(program);

// A reader such as `head` may leave early.
process.stdout.on('error', () => {});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
    return;
  }
  warn(errorText(error));
  process.exitCode = BAD_USAGE;
});
