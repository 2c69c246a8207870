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
  }
}
