import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import lockfile from 'proper-lockfile';
import type { ZodType } from 'zod';
import { InputError, messageOf } from '../../protocol/errors';
import { toJson } from '../../protocol/json';
import { parseJson, validate } from '../../protocol/parse';
import { inFile, systemReason } from './disk-file';
import { temporaryBeside } from './temporary';

export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}

/** The file is either as it was, or whole and new. A link to it stays a link. */
export function writeAtomically(path: string, text: string): void {
  const real = existsSync(path) ? realpathSync(path) : path;
  const temporary = temporaryBeside(real);
  try {
    mkdirSync(dirname(real), { recursive: true });
    writeFileSync(temporary, text, { flush: true });
    renameSync(temporary, real);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    throw inFile(`cannot write ${path}`, error);
  }
}

/** A hub holds a lock for a millisecond. One that is this old was left by a hub that was killed. */
const STALE_LOCK_MS = 5000;
const LOCK_OPTIONS = {
  realpath: false,
  stale: STALE_LOCK_MS,
  retries: { retries: 100, minTimeout: 5, maxTimeout: 100 },
  onCompromised() {},
};

/**
 * A JSON file of the app's own, in the data folder, which several hubs may share. A change is a function, and is
 * applied to what the file holds when it is saved. A file that cannot be read, or is of a newer version, is reported and
 * left alone.
 */
export class StoredJson<T extends object> {
  value: T;
  /** Otherwise `value` is only a guess. */
  isReadable = true;
  private readonly unsaved: ((value: T) => void)[] = [];
  private saving = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly version: number,
    private readonly schema: ZodType<T>,
    private readonly onAlert: (text: string) => void,
  ) {
    this.value = schema.parse({});
    this.refresh();
  }

  change(change: (value: T) => void): void {
    change(this.value);
    this.unsaved.push(change);
  }

  /** Takes in what another hub, or a person, has written. */
  refresh(): void {
    const { path } = this;
    try {
      const json = existsSync(path) ? (parseJson(readText(path)) as { version?: number }) : {};
      if (Number(json?.version) > this.version) throw new InputError('it is from a newer Camscope');
      this.value = validate(this.schema, json, 'file');
      this.isReadable = true;
      for (const change of this.unsaved) change(this.value);
    } catch (error) {
      if (this.isReadable)
        this.onAlert(`${path} was left alone, and changes to it will not be kept: ${messageOf(error)}`);
      this.isReadable = false;
    }
  }

  /** It reports a failure, and never rejects. */
  save(): Promise<void> {
    this.saving = this.saving
      .then(() => this.write())
      .catch((error) =>
        this.onAlert(messageOf(systemReason(error) ? inFile(`cannot write ${this.path}`, error) : error)),
      );
    return this.saving;
  }

  private async write(): Promise<void> {
    if (this.unsaved.length === 0) return;
    mkdirSync(dirname(this.path), { recursive: true });
    const unlock = await lockfile.lock(this.path, LOCK_OPTIONS);
    try {
      this.refresh();
      this.unsaved.length = 0;
      const text = toJson({ version: this.version, ...this.value }, 2);
      if (this.isReadable) writeAtomically(this.path, `${text}\n`);
    } finally {
      await unlock();
    }
  }
}
