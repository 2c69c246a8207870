import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { entry } from '../../core/maps';
import { byName, isRunName, isSkippedFolder, NO_RUNS } from '../../core/playtests/files';
import { InputError, messageOf } from '../../protocol/errors';
import { isFolder, systemReason } from '../files/disk-file';

export interface Found {
  path: string;
  /** Why a folder could not be looked through. */
  why?: string;
}

/** Whether some paths are checked together, and are not just one run. */
export const arePlaytests = (paths: string[]): boolean => paths.length > 1 || paths.some(isFolder);

/** Each file as it is given, and for a folder, the runs in it and in its folders, by name. */
export async function findFiles(paths: string[]): Promise<Found[]> {
  const found: Found[][] = [];
  for (const path of paths) {
    const own = isFolder(path) ? await runsIn(path) : [{ path }];
    if (own.length > 0) found.push(own);
    else if (paths.length === 1) throw new InputError(`${path}: ${NO_RUNS}`);
    else found.push([{ path, why: NO_RUNS }]);
  }
  return found.flat();
}

/** A link to a folder is not followed, since it may lead in a circle. */
async function runsIn(folder: string): Promise<Found[]> {
  try {
    const found: Found[][] = [];
    const entries = await readdir(folder, { withFileTypes: true });
    for (const each of entries.sort((a, b) => byName(a.name, b.name))) {
      const path = join(folder, each.name);
      if (each.isDirectory()) found.push(isSkippedFolder(each.name) ? [] : await runsIn(path));
      else if (isRunName(each.name)) found.push([{ path }]);
    }
    return found.flat();
  } catch (error) {
    return [{ path: folder, why: systemReason(error) ?? messageOf(error) }];
  }
}

/** What a report calls each file: its name, or its path where two have one name. No two are called the same. */
export function namesOf(paths: string[]): string[] {
  const pathsNamed = new Map<string, Set<string>>();
  for (const path of paths) entry(pathsNamed, basename(path), () => new Set()).add(path);
  const seen = new Map<string, number>();
  return paths.map((path) => {
    const name = pathsNamed.get(basename(path))?.size === 1 ? basename(path) : path;
    const count = (seen.get(path) ?? 0) + 1;
    seen.set(path, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}
