import { execFile, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DIST } from './app-hub';

const PACKAGE = join(DIST, '..');

/** Runs the desktop app to its end. If it cannot be started, this gives the reason. */
export async function runDesktop(args: string[]): Promise<string | undefined> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return 'there is no display';
  const electron = await findElectron();
  if (!electron) return 'Electron could not be found or downloaded';
  // Chromium refuses to start its sandbox as root.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { ELECTRON_RUN_AS_NODE: _set, ...env } = process.env;
  const child = spawn(electron, [PACKAGE, ...switches, ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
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
    child.kill();
  };
  process.once('SIGINT', stop).once('SIGTERM', stop);
  return new Promise<string | undefined>((resolve) => {
    child.on('error', (error) => resolve(`Electron did not start (${error.message})`));
    child.on('close', (code) => {
      const firstLine = complaints
        .trim()
        .split('\n')[0]
        .replace(/^\[.*?\]\s*/, '');
      if (!started && !stopped && code !== 2) return resolve(`Electron did not start (${firstLine || `exit ${code}`})`);
      process.exitCode = stopped ? 0 : (code ?? 2);
      resolve(undefined);
    });
  }).finally(() => process.off('SIGINT', stop).off('SIGTERM', stop));
}

/** The `electron` package downloads its binary when first asked for it, so it is asked where its output can be kept. */
async function findElectron(): Promise<string | undefined> {
  const slow = setTimeout(() => process.stderr.write('Downloading Electron, on this first run only...\n'), 3000);
  try {
    const { stdout } = await promisify(execFile)(process.execPath, ['-p', 'require("electron")'], { cwd: PACKAGE });
    const path = stdout.trim().split('\n').at(-1);
    return path && existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(slow);
  }
}
