import { printable } from './import-flags';

export function warn(text: string): void {
  process.stderr.write(`camscope: ${printable(text)}\n`);
}

/** Resolves on Ctrl-C, or when the process is told to end. A second Ctrl-C ends it at once. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => resolve());
  });
}
