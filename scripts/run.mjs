import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = join(dirname(fileURLToPath(import.meta.url)), '..');

/** Runs a program in the project's folder, and ends this script if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) console.error(`${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** The script behind a package's command. Running it with Node needs no shell on any system. */
export function binOf(name, command = name) {
  const folder = join(root, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, typeof bin === 'string' ? bin : bin[command]);
}

export function runBin(name, command, args, options) {
  run(process.execPath, [binOf(name, command), ...args], options);
}

/** Installs the packages if a fresh clone lacks them, and builds. Installing builds too. */
export function installAndBuild() {
  if (existsSync(join(root, 'node_modules', '.package-lock.json'))) run(process.execPath, ['scripts/build.mjs']);
  else run('npm', ['ci', '--include=dev'], { shell: process.platform === 'win32' });
}
