import { fstatSync, readdirSync, statSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { InputFile } from '../../core/source';
import { InputError } from '../../protocol/errors';

/** Holds no descriptor between reads, so a source that is never read to its end needs no closing. */
export async function diskFile(path: string, name = basename(path)): Promise<InputFile> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new InputError(stats.isDirectory() ? 'this is a folder, not a file' : 'not a plain file');
  const { size } = stats;
  return { name, size, read: (offset, length) => readAt(path, offset, Math.max(0, Math.min(length, size - offset))) };
}

/** One read takes at most 2 GiB. */
const MAX_READ_BYTES = 2 ** 30;

async function readAt(path: string, offset: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  const handle = await open(path);
  try {
    let filled = 0;
    while (filled < length) {
      const { bytesRead } = await handle.read(
        bytes,
        filled,
        Math.min(length - filled, MAX_READ_BYTES),
        offset + filled,
      );
      if (bytesRead === 0) break;
      filled += bytesRead;
    }
    return bytes.subarray(0, filled);
  } finally {
    await handle.close();
  }
}

/** The system's words for a failed file operation, such as "no space left on device". */
export function systemReason(error: unknown): string | undefined {
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno;
  return errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
}

/** Puts a file's name before bad input or a failed read. Any other error passes unchanged. */
export function inFile(name: string, error: unknown): unknown {
  if (error instanceof InputError) return error.at(name);
  const reason = systemReason(error);
  return reason === undefined ? error : new InputError(`${name}: ${reason}`);
}

export async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  // Some network drives number no files.
  if (first?.ino === 0n) return resolve(a) === resolve(b);
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}

/** Differs once a file has been replaced or written to. Nothing, for what is gone or is no plain file. */
export function stampOf(file: string | number): string | undefined {
  try {
    const stats = typeof file === 'string' ? statSync(file, { bigint: true }) : fstatSync(file, { bigint: true });
    return stats.isFile() ? [stats.dev, stats.ino, stats.size, stats.mtimeNs].join() : undefined;
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** A folder that cannot be read holds nothing. Writing to it is what gets reported. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
