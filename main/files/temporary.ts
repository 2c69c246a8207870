import { randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';

/** A new name in the same folder, so that renaming it to `path` is atomic. */
export function temporaryBeside(path: string): string {
  return join(dirname(path), `.camscope-${randomUUID()}.tmp`);
}
