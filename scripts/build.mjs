import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, runBin } from './run.mjs';

// `npm pack --json` and the like read standard output, so the tools talk on standard error.
const quiet = { stdio: ['ignore', 2, 2] };

rmSync(join(root, 'dist'), { recursive: true, force: true });
runBin('electron-vite', 'electron-vite', ['build', '--logLevel', 'warn'], quiet);
const vite = (...args) => runBin('vite', 'vite', ['build', ...args, '--logLevel', 'warn'], quiet);
for (const mode of ['modules', 'script', 'player', 'plugin']) vite('--config', 'lib.vite.config.ts', '--mode', mode);
vite('--config', 'demo/vite.config.ts');
runBin('typescript', 'tsc', ['--project', 'tsconfig.lib.json'], quiet);
chmodSync(join(root, 'dist/main/cli.cjs'), 0o755);

// A project that resolves modules as Node does needs whole file names in the declarations' imports.
const types = join(root, 'dist/types');
for (const name of readdirSync(types, { recursive: true }).filter((file) => file.endsWith('.d.ts'))) {
  const path = join(types, name);
  const complete = (_, target) => `'${target}${existsSync(join(dirname(path), `${target}.d.ts`)) ? '' : '/index'}.js'`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/(?<=from |import\()['"](\.[^'"]*)['"]/g, complete));
}
