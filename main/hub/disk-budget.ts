import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { infoOf } from '../../core/export/info';
import { readIndexed, readRecording } from '../../core/recording/read';
import { InputError } from '../../protocol/errors';
import { VersionError } from '../../protocol/parse';
import { loadCodecs } from '../files/codecs';
import { diskFile } from '../files/disk-file';
import { type Library, totalBytes } from './library';

/** Removes the oldest automatic recordings until the rest fit the budget. It never removes one on a guess. */
export class DiskBudget {
  private queue = Promise.resolve(true);
  private closed = false;

  constructor(
    private readonly library: Library,
    private readonly pathsInUse: () => string[],
    private readonly onRemoved: (names: string[]) => void,
  ) {}

  /** Gives false only if they are known not to fit. */
  enforce(): Promise<boolean> {
    this.queue = this.queue.then(() => this.removeExcess());
    return this.queue;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.queue;
  }

  private async removeExcess(): Promise<boolean> {
    const { library } = this;
    if (this.closed) return true;
    const mine = this.pathsInUse().filter((path) => library.isAutomatic(path));
    library.inUse.set(mine.map((path) => basename(path)));
    library.settings.refresh();
    if (!library.settings.isReadable) return true;
    const all = library.automatic();
    // A run that is open counts even if it is kept, or one bookmark would let a game fill the disk.
    const counted = all.filter(({ path, kept }) => !kept || mine.includes(path));
    let excess = totalBytes(counted) - library.settings.value.diskBudgetBytes;
    const removed: string[] = [];
    for (const { path, bytes, kept } of counted.reverse()) {
      if (excess <= 0 || this.closed) break;
      if (kept || path === all[0].path || this.isInUse(path)) continue;
      const isBookmarked = library.isKept(path) ?? (await hasBookmarks(path));
      if (isBookmarked) await library.keep(path, true);
      else if (isBookmarked === undefined || library.isKept(path) || this.isInUse(path) || !remove(path)) continue;
      else removed.push(basename(path));
      excess -= bytes;
    }
    if (removed.length > 0) this.onRemoved(removed);
    return excess <= 0;
  }

  private isInUse(path: string): boolean {
    return this.pathsInUse().includes(path) || this.library.inUse.all().has(basename(path));
  }
}

/** Nothing, where that cannot be told. What is no recording at all has none. */
async function hasBookmarks(path: string): Promise<boolean | undefined> {
  try {
    const [file, codecs] = [await diskFile(path), await loadCodecs()];
    const source =
      (await readIndexed(file, codecs)) ?? (await readRecording(file, codecs, { tables: () => () => false }));
    return (await infoOf(source)).marks.length > 0;
  } catch (error) {
    return error instanceof InputError && !(error instanceof VersionError) ? false : undefined;
  }
}

function remove(path: string): boolean {
  try {
    rmSync(path, { force: true });
    return true;
  } catch {
    // Another program has it open. The next oldest goes instead.
    return false;
  }
}
