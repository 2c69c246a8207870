import { InputError, messageOf, withAdvice } from '../../protocol/errors';

/** The exit status for bad usage, and for a file that cannot be read. */
export const BAD_USAGE = 2;

export function errorText(error: unknown): string {
  return error instanceof InputError
    ? withAdvice(error.message, error.flagAdvice)
    : `internal error: ${messageOf(error)}`;
}

export function warn(text: string): void {
  process.stderr.write(`camscope: ${printable(text)}\n`);
}

/** Prints what `JSON.stringify` would, one item of each list at a time, so that a long report is never one string. */
export async function printJson(report: object): Promise<void> {
  const text = (value: unknown, indent: string): string =>
    JSON.stringify(value, null, 2).replaceAll('\n', `\n${indent}`);
  const print = (piece: string): Promise<unknown> => new Promise((resolve) => process.stdout.write(piece, resolve));
  const fields = Object.entries(report).filter(([, value]) => value !== undefined);
  for (const [i, [key, value]] of fields.entries()) {
    await print(`${i === 0 ? '{' : ','}\n  "${key}": `);
    if (Array.isArray(value) && value.length > 0) {
      for (const [j, item] of value.entries()) await print(`${j === 0 ? '[' : ','}\n    ${text(item, '    ')}`);
      await print('\n  ]');
    } else await print(text(value, '  '));
  }
  await print('\n}\n');
}

/** What a shell reports for a command that Ctrl-C ended. */
export const INTERRUPTED = 130;

/** Resolves on Ctrl-C, or when the process is told to end. A second Ctrl-C ends it at once. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => resolve());
  });
}

/** Text from a file, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** A percentage on a terminal, for a file that takes long enough to wonder about. */
export class Progress {
  private readonly quietUntil = Date.now() + 500;
  private shown = '';

  constructor(
    private readonly path: string,
    private readonly doing = 'Reading',
  ) {}

  show(fraction: number): void {
    const text = `${this.doing} ${printable(this.path)}: ${Math.floor(fraction * 100)}%`;
    if (!process.stderr.isTTY || Date.now() < this.quietUntil || text === this.shown) return;
    this.shown = text;
    process.stderr.write(`\r${text}`);
  }

  clear(): void {
    if (this.shown) process.stderr.write('\r\x1b[K');
    this.shown = '';
  }
}
