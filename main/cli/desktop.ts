import { execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { DIST } from '../paths';
import { findElectron, hasDisplay } from './find-electron';
import { NEEDS_WEBGL, NO_WEBGL, SOFTWARE_SWITCHES } from './software-drawing';
import { warn } from './terminal';

const PACKAGE = join(DIST, '..');

/** Runs the desktop app to its end. If it cannot be started, this gives the reason. */
export async function runDesktop(args: string[]): Promise<string | undefined> {
  if (!hasDisplay()) return 'there is no display';
  const electron = await findElectron(PACKAGE);
  if (!electron) return 'Electron could not be found or downloaded';
  return run(electron, [`--${NEEDS_WEBGL}`], args);
}

function run(electron: string, switches: string[], args: string[]): Promise<string | undefined> {
  // Chromium refuses to start its sandbox as root.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { ELECTRON_RUN_AS_NODE: _set, ...env } = process.env;
  // On Windows, Electron exits at once if any argument follows one that looks like a URL, unless `--` came before.
  const child = spawn(electron, [PACKAGE, ...sandbox, ...switches, '--', ...args], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let started = false;
  let stopped = false;
  let complaints = '';
  child.stdout.on('data', (text: Buffer) => {
    started ||= text.includes('Listening:');
    process.stdout.write(text);
  });
  // Chromium says a great deal about the machine. Only the app's own lines are for the user.
  child.stderr.on('data', (text: Buffer) => {
    if (!started) complaints += text;
    for (const line of String(text).split('\n')) if (line.startsWith('camscope:')) process.stderr.write(`${line}\n`);
  });
  const stop = (): void => {
    stopped = true;
    // On Windows `kill` ends a process at once. This closes its window, so that it completes its recordings.
    if (process.platform === 'win32') execFile('taskkill', ['/pid', String(child.pid)], () => {});
    else child.kill();
  };
  process.once('SIGINT', stop).once('SIGTERM', stop);
  return new Promise<string | undefined>((resolve) => {
    child.on('error', (error) => resolve(`Electron did not start (${error.message})`));
    child.on('close', (code, signal) => {
      if (code === NO_WEBGL && !stopped && switches !== SOFTWARE_SWITCHES)
        return resolve(run(electron, SOFTWARE_SWITCHES, args));
      const firstLine = complaints
        .trim()
        .split('\n')[0]
        .replace(/^\[.*?\]\s*/, '');
      if (!started && !stopped && code !== 2) return resolve(`Electron did not start (${firstLine || `exit ${code}`})`);
      if (signal && !stopped) warn(`the app was ended by ${signal}`);
      process.exitCode = stopped ? 0 : (code ?? 2);
      resolve(undefined);
    });
  }).finally(() => process.off('SIGINT', stop).off('SIGTERM', stop));
}
