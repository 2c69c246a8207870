import { existsSync, realpathSync, renameSync, statSync } from 'node:fs';
import { inFile, stampOf } from './disk-file';

/** Local time, as `20260131-235959`. */
export function timeStamp(date: Date): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
  return local.slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
}

/** Puts a text into a file's name, before its extension. */
export function withSuffix(path: string, suffix: string): string {
  return path.replace(/(\.trace|\.foxglove)?(\.[^./\\]*)?$/i, (extension) => suffix + extension);
}

/** Renames the plain file at a path, if there is one, after the time when it was written. It gives the new path. */
export function setAside(path: string): string | undefined {
  if (!stampOf(path)) return undefined;
  try {
    const real = realpathSync(path);
    const suffix = `.earlier-${timeStamp(statSync(real).mtime)}`;
    let aside = withSuffix(real, suffix);
    for (let count = 2; existsSync(aside); count++) aside = withSuffix(real, `${suffix}-${count}`);
    renameSync(real, aside);
    return aside;
  } catch (error) {
    throw inFile(`cannot move the earlier ${path} aside`, error);
  }
}
