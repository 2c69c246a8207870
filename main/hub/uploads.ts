import { createHash } from 'node:crypto';
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { FileInfo } from '../../core/viewer-protocol';
import { namesIn } from '../files/disk-file';
import { temporaryBeside } from '../files/temporary';
import { type Library, safeName } from './library';

/** Another hub's upload that nothing needs is left for this long, since its import dialog may still be open. */
const STRAY_MS = 24 * 3600 * 1000;

export const isRecordingName = (name: string): boolean => /\.mcap$/i.test(name);

/** The files that browsers have sent. Each is kept by its name and content, so the same file again has the same path. */
export class Uploads {
  /** Those that have come, and have not been opened yet. */
  private readonly waiting = new Set<string>();

  constructor(private readonly library: Library) {}

  async receive(name: string, content: Readable): Promise<FileInfo> {
    const { library } = this;
    const stem = parse(name).name;
    // A page cannot write to the user's file, so a recording is kept as a copy that its bookmarks can go into.
    const folder = isRecordingName(name) ? library.folder : library.uploadsFolder;
    mkdirSync(folder, { recursive: true });
    const temporary = temporaryBeside(join(folder, 'upload'));
    const hash = createHash('sha256').update(name);
    try {
      await pipeline(
        content,
        async function* (chunks) {
          for await (const chunk of chunks) {
            hash.update(chunk);
            yield chunk;
          }
        },
        createWriteStream(temporary),
      );
      const digest = hash.digest('hex');
      const path = isRecordingName(name)
        ? library.automaticPath(stem, digest)
        : join(folder, `${safeName(stem)}-${digest.slice(0, 16)}${/\.\w{1,16}$/.exec(name)?.[0] ?? ''}`);
      if (!existsSync(path)) {
        renameSync(temporary, path);
        this.waiting.add(path);
      }
      return library.grant(path, name);
    } finally {
      rmSync(temporary, { force: true });
    }
  }

  has(path: string): boolean {
    return dirname(path) === this.library.uploadsFolder;
  }

  opened(path: string): void {
    this.waiting.delete(path);
  }

  refused(path: string): void {
    if (this.waiting.delete(path)) rmSync(path, { force: true });
  }

  /** Removes those from which no recording that is still there was made. */
  sweep(): void {
    const { imports, uploadsFolder } = this.library;
    const all = imports.all();
    if (!imports.isReadable) return;
    const pathsOf = (some: typeof all): string[] => some.flatMap(({ path, level }) => [path, level?.path ?? path]);
    const [known, needed] = [pathsOf(all), pathsOf(all.filter((each) => imports.recordingOf(each)))];
    for (const path of namesIn(uploadsFolder).map((name) => join(uploadsFolder, name))) {
      if (needed.includes(path) || this.waiting.has(path)) continue;
      try {
        if (known.includes(path) || Date.now() - statSync(path).mtimeMs > STRAY_MS) rmSync(path);
      } catch {
        // Another hub was quicker, or another program has it open.
      }
    }
  }

  close(): void {
    const needed = this.library.imports.all().flatMap(({ path, level }) => [path, level?.path]);
    for (const path of this.waiting) if (this.has(path) && !needed.includes(path)) this.refused(path);
  }
}
