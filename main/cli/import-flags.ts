import { type Command, InvalidArgumentError, Option } from 'commander';
import { CHOICES, type ImportOptions, importOptionsSchema } from '../../core/import/options';
import { CHOSEN } from '../../core/import/reading';
import type { Source, SourceReport } from '../../core/source';
import type { LogMessage } from '../../protocol/messages';
import { type OpenOptions, openFile } from '../files/open';
import { Progress, printable } from './terminal';

/** What `addImportFlags` adds to a command's options. */
export type ImportFlags = ImportOptions & { level?: string };

const FLAGS: Record<keyof ImportFlags, [argument: string, help: string]> = {
  level: ['file', 'a glTF level to put behind the run'],
  levelTurn: ['degrees', 'turn that level about the up axis'],
  preset: ['engine', 'the axes and units of a file that declares none'],
  unitsPerMeter: ['number', "units of length in a metre, in place of the preset's"],
  timeUnit: ['unit', 'the unit of the times in a table or a log (a tick is 100 ns)'],
  frameRate: [
    'rate',
    'frames a second, for frame numbers, for rows with no time, or between the keys of a glTF ("keys" for none between)',
  ],
  eulerOrder: ['order', "the order of Euler angles, each about the camera's own axis"],
  angleUnit: ['unit', 'the unit of Euler angles'],
  quaternionOrder: ['order', 'where w is, in a quaternion whose columns do not say'],
  fovAxis: ['axis', 'the axis of the field of view column'],
  fovUnit: ['unit', 'the unit of the field of view column'],
  aspect: ['ratio', 'the aspect ratio that goes with a horizontal field of view, such as 16:9'],
  decimal: ['mark', 'the decimal mark of a table'],
  columns: ['list', 'what columns mean, each by name or number, such as time=Clock,x=2,y=3,z=4'],
  device: ['name', 'whose pose is the camera, in a table that holds several, such as hmd'],
  animation: ['name', 'the glTF animation to play, or "all"'],
};

const flagOf = (option: string): string => `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** Gives a command that takes a FILE the flags that say how to read it. */
export function addImportFlags(command: Command): Command {
  for (const [key, [argument, help]] of Object.entries(FLAGS)) {
    const open = key === 'frameRate' || key === 'aspect';
    const choices: readonly string[] | undefined = open ? undefined : CHOICES[key as keyof typeof CHOICES];
    const option = new Option(`${flagOf(key)} <${argument}>`, choices ? `${help}: ${choices.join(', ')}` : help);
    command.addOption(option.helpGroup('Reading the file:').argParser((given) => parseFlag(key, given, choices)));
  }
  return command;
}

function parseFlag(key: string, given: string, choices?: readonly string[]): string {
  const spelling = (text: string): string => text.toLowerCase().replace('.', '');
  const value = choices?.find((choice) => spelling(choice) === spelling(given)) ?? given;
  const { error } = importOptionsSchema.safeParse({ [key]: value });
  if (error)
    throw new InvalidArgumentError(choices ? `Choose from ${choices.join(', ')}.` : `It ${error.issues[0].message}.`);
  return value;
}

/** The import flags alone, out of all of a command's options. */
export function importFlagsOf(flags: ImportFlags): ImportFlags {
  return Object.fromEntries(Object.entries(flags).filter(([key]) => Object.hasOwn(FLAGS, key)));
}

/** Opens a command's FILE. Once it has been read, its assumptions and warnings are printed to standard error. */
export async function openWithFlags(
  path: string,
  flags: ImportFlags,
  options?: Pick<OpenOptions, 'signal' | 'tables' | 'totalsOnly'>,
): Promise<Source> {
  const progress = new Progress(path);
  const source = await openFile(path, {
    ...importFlagsOf(flags),
    ...options,
    onProgress: (fraction) => progress.show(fraction),
  });
  async function* messages(): AsyncGenerator<LogMessage[]> {
    try {
      yield* source.messages;
    } finally {
      progress.clear();
    }
    printRemarks(path, source.report);
  }
  return { ...source, messages: messages() };
}

export function printRemarks(path: string, report: SourceReport): void {
  for (const line of remarksOn(report)) process.stderr.write(`${printable(`${path}: ${line}`)}\n`);
}

function remarksOn({ assumptions, warnings }: SourceReport): string[] {
  const guessed = assumptions.filter(({ reason }) => reason !== CHOSEN);
  return [
    ...guessed.map(({ option, value, choices, reason }) => {
      const others = choices.filter((choice) => choice !== value).join(', ');
      return `assumed ${flagOf(option)} ${value}, as ${reason}${others && ` (others: ${others})`}`;
    }),
    ...assumptions.flatMap(({ option, better }) => {
      const advice = better?.choices.length ? `: try ${flagOf(option)} ${better.choices.join(' or ')}` : '';
      return better ? `warning: ${better.reason}${advice}` : [];
    }),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
}
