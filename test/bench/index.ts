import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

/** `npm run bench -- NAME...` runs some of these. `docs/performance.md` says what each measures. */
const BENCHMARKS = [
  'agent-node',
  'agent-chromium',
  'garbage',
  'size',
  'level',
  'attach',
  'replay',
  'edit',
  'what-if',
  'hour',
  'playtests',
  'viewer',
  'live',
  'big-level',
  'games',
  'ten-hours',
];

const wanted = process.argv.slice(2);
const unknown = wanted.filter((name) => !BENCHMARKS.includes(name));
if (unknown.length > 0) throw new Error(`no benchmark ${unknown.join(', ')}: choose from ${BENCHMARKS.join(', ')}`);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
const folder = mkdtempSync(join(tmpdir(), 'camscope-bench-'));
try {
  for (const name of wanted.length > 0 ? wanted : BENCHMARKS) {
    console.log(`\n${name}`);
    await (await import(`./${name}`)).default(folder);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
