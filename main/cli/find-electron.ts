import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** The `electron` package downloads its binary when first asked for it, so it is asked where its output can be kept. */
export async function findElectron(packageFolder: string): Promise<string | undefined> {
  const slow = setTimeout(() => process.stderr.write('Downloading Electron, on this first run only...\n'), 3000);
  try {
    const { stdout } = await promisify(execFile)(process.execPath, ['-p', 'require("electron")'], {
      cwd: packageFolder,
    });
    const path = stdout.trim().split('\n').at(-1);
    return path && existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(slow);
  }
}
