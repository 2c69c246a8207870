import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const CLI = `${ROOT}dist/main/cli.cjs`;

/** The built command, in a process of its own. */
export class Camscope {
  stdout = '';
  stderr = '';
  readonly child: ChildProcess;
  readonly exited: Promise<number | null>;

  constructor(args: string[], options = {}, cli = CLI) {
    this.child = spawn(process.execPath, [cli, ...args], options);
    this.child.stdout.on('data', (text) => (this.stdout += text));
    this.child.stderr.on('data', (text) => (this.stderr += text));
    this.exited = once(this.child, 'close').then(([code]) => code);
  }

  /** What it prints after `label: `. */
  async printed(label: string): Promise<string> {
    for (let ended = false; ; ) {
      const match = new RegExp(`^${label}: (.*)\\n`, 'm').exec(this.stdout);
      if (match) return match[1];
      if (ended) throw new Error(`camscope ended without printing "${label}": ${this.stderr}`);
      ended = await Promise.race([once(this.child.stdout, 'data').then(() => false), this.exited.then(() => true)]);
    }
  }

  stop(signal: NodeJS.Signals = 'SIGINT') {
    this.child.kill(signal);
    return this.exited;
  }
}

export async function camscope(...args: string[]) {
  const run = new Camscope(args);
  const code = await run.exited;
  return { code, stdout: run.stdout, stderr: run.stderr };
}
