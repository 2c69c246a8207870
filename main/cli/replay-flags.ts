import { type Command, InvalidArgumentError } from 'commander';
import type { TunedValues } from '../../core/tuning/values';
import type { TunedValue } from '../../protocol/messages';
import { tunedSchema } from '../../protocol/schemas';
import { inFile } from '../files/disk-file';
import { readText } from '../files/stored';
import { parseTuning } from '../hub/tuning-file';
import { parseSeconds } from './flags';

/** The flags of the commands that play a tape. */
export interface PlayFlags {
  url?: string;
  set?: [string, TunedValue][];
  tuning?: string;
  to?: number;
  browserPath?: string;
}

export function addPlayFlags(command: Command): Command {
  return command
    .option('--url <url>', 'where the game is served, in place of the recorded address')
    .option('--set <path=value>', 'try another value of a tunable; it can be given many times', parseSetting)
    .option('--tuning <file>', 'try the values of a tuning file')
    .option('--to <seconds>', 'end at this game time', parseSeconds)
    .option('--browser-path <file>', 'the Chrome, Edge or Chromium to use');
}

/** A value is JSON, or numbers with commas between them, or else a text. */
function parseSetting(text: string, others: [string, TunedValue][] = []): [string, TunedValue][] {
  const [, path, given] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!path) throw new InvalidArgumentError('It must look like camera/fov=70.');
  const numbers = given.split(',').map(Number);
  let value: unknown = numbers.every(Number.isFinite) ? (numbers.length > 1 ? numbers : numbers[0]) : given;
  if (/^([[{"]|true$|false$)/.test(given)) {
    try {
      value = JSON.parse(given);
    } catch {
      value = undefined;
    }
  }
  const { data } = tunedSchema.safeParse(value);
  if (data === undefined) throw new InvalidArgumentError('Its value is none that a tunable can have.');
  return [...others, [path.trim(), data]];
}

export function valuesOf({ tuning, set = [] }: PlayFlags): TunedValues {
  return Object.fromEntries([...Object.entries(tuning === undefined ? {} : readTuning(tuning)), ...set]);
}

export function readTuning(path: string): TunedValues {
  try {
    return parseTuning(readText(path));
  } catch (error) {
    throw inFile(path, error);
  }
}
