import { join } from 'node:path';

/** Every bundle of the Node code is in `dist/main`. */
export const DIST = join(__dirname, '..');
