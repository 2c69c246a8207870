import { byName, isRunName, isSkippedFolder, NO_RUNS } from '../../../core/playtests/files';
import type { Unreadable } from '../../../core/report/batch';
import { messageOf } from '../../../protocol/errors';
import { bridge } from './address';
import { request } from './connection';
import { askForFiles, openById, takeDropped, upload } from './files';

/** Getting several files, or a folder, to the hub. A browser has to send a copy of each. */

/** A file, with its path from the folder that was chosen. */
interface Picked {
  file: File;
  path: string;
}

/** One file opens as a run, and several as playtests. */
export async function chooseRuns(): Promise<void> {
  if (bridge) {
    const files = await bridge.chooseFiles('files');
    if (files.length > 1) await request('checkPlaytests', { files });
    else await openById(files[0]);
    return;
  }
  const files = await askForFiles({ multiple: true });
  if (files.length > 1) await send(files.map((file) => ({ file, path: file.name })));
  else await openById(files[0] && (await upload(files[0])));
}

export async function chooseFolder(): Promise<void> {
  if (bridge) {
    const files = await bridge.chooseFiles('folder');
    if (files.length > 0) await request('checkPlaytests', { files });
    return;
  }
  const all = (await askForFiles({ webkitdirectory: true })).map((file) => ({ file, path: file.webkitRelativePath }));
  const isWanted = ({ file, path }: Picked): boolean =>
    isRunName(file.name) && !path.split('/').slice(1, -1).some(isSkippedFolder);
  if (all.length > 0) await send(all.filter(isWanted), { name: all[0].path.split('/')[0] });
}

/** Something that was dropped. A folder has its `entry`. */
export interface Dropped {
  file: File;
  entry: FileSystemEntry | null;
}

export async function checkDropped(dropped: Dropped[], level: string | undefined): Promise<void> {
  if (bridge) {
    const files = await Promise.all(dropped.map(({ file }) => takeDropped(file)));
    await request('checkPlaytests', { files: files.filter((id) => id !== undefined), level });
    return;
  }
  const found = dropped.map(({ file, entry }) => (entry?.isDirectory ? runsIn(entry) : [{ file, path: file.name }]));
  await send((await Promise.all(found)).flat(), {
    level,
    name: dropped.length === 1 ? dropped[0].file.name : undefined,
  });
}

async function runsIn(folder: FileSystemEntry): Promise<Picked[]> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  // It gives a hundred entries at a time.
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const found: Picked[] = [];
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const entry of entries) {
      if (entry.isDirectory && !isSkippedFolder(entry.name)) found.push(...(await runsIn(entry)));
      if (!entry.isFile || !isRunName(entry.name)) continue;
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      found.push({ file, path: entry.fullPath.slice(1) });
    }
  }
  return found;
}

async function send(picked: Picked[], how: { name?: string; level?: string } = {}): Promise<void> {
  if (picked.length === 0) throw new Error(`${how.name ?? 'Playtests'}: ${NO_RUNS}`);
  const files: string[] = [];
  const unsent: Unreadable[] = [];
  for (const [i, { file, path }] of picked.toSorted((a, b) => byName(a.path, b.path)).entries()) {
    try {
      const id = await upload(file, { name: path, for: 'playtests' }, [i, picked.length]);
      if (id === undefined) return;
      files.push(id);
    } catch (error) {
      unsent.push({ file: path, why: messageOf(error) });
    }
  }
  await request('checkPlaytests', { files, unsent, ...how });
}
