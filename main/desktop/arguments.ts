import { resolve } from 'node:path';
import { Command } from 'commander';
import { type AppFlags, addAppFlags } from '../cli/flags';

/** Reads the app's flags from among Chromium's own switches, which may come anywhere. */
export function parseArguments(argv: string[], appPath: string): { files: string[]; flags: AppFlags } {
  const command = addAppFlags(new Command('camscope')).allowUnknownOption().allowExcessArguments().exitOverride();
  command.configureOutput({ outputError: (text, write) => write(`camscope: ${text}`) });
  // The first `--` ends Chromium's switches, and the app's flags go on after it.
  const switchesEnd = argv.indexOf('--');
  command.parse(
    argv.filter((_, i) => i > 0 && i !== switchesEnd),
    { from: 'user' },
  );
  const operands = command.args.filter((argument) => !argument.startsWith('-'));
  // The package itself is named first, as its folder or its entry script.
  const own = operands.findIndex((operand) => [appPath, __filename].includes(resolve(operand)));
  return { files: operands.slice(Math.max(own, 0) + 1), flags: command.opts() };
}
