import { createRequire } from 'node:module';
import { installAndBuild } from './run.mjs';

installAndBuild();
// The command runs in this process, so that Ctrl-C reaches it and nothing else.
process.argv.push('--demo');
createRequire(import.meta.url)('../dist/main/cli.cjs');
