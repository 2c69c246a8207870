import type { RecentFile } from '../../../core/viewer-protocol';

/** An automatic recording goes by its game's name. */
export const titleOf = ({ name }: RecentFile): string => name.replace(/-\d{8}-\d{6}-[0-9a-f]{6}\.mcap$/, '');

/** The folder of a user's file, where another file in the list has the same name. */
export function folderOf(file: RecentFile, all: RecentFile[]): string | undefined {
  const twins = all.filter((other) => other !== file && titleOf(other) === titleOf(file));
  if (file.automatic || twins.length === 0) return undefined;
  const foldersOf = ({ path }: RecentFile): string[] => path.split(/[\\/]/).slice(0, -1).reverse();
  const own = foldersOf(file);
  const shared = twins.map((twin) => own.findIndex((name, i) => name !== foldersOf(twin)[i]));
  return own
    .slice(0, Math.max(0, ...shared) + 1)
    .reverse()
    .join('/');
}

/** Each file, with the earlier runs of the same game behind its latest. One that is kept has a row of its own. */
export function withEarlierRuns(files: RecentFile[]): [latest: RecentFile, ...earlier: RecentFile[]][] {
  const groups = new Map<string, [RecentFile, ...RecentFile[]]>();
  for (const file of files) {
    const key = file.automatic && !file.kept ? `run ${titleOf(file)}` : file.id;
    const group = groups.get(key);
    if (group) group.push(file);
    else groups.set(key, [file]);
  }
  return [...groups.values()];
}

export function dateAndTime(epochMs: number): string {
  return new Date(epochMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}
