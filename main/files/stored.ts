import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { ZodType } from 'zod';
import { InputError, messageOf } from '../../protocol/errors';
import { parseJson, validate } from '../../protocol/parse';
import { inFile } from './disk-file';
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

/**
 * A JSON file of the app's own, in the data folder. One that cannot be read, or is of a newer version, is reported
 * and left alone: the app goes on with defaults, and does not write over it.
 */
export class StoredJson<T extends object> {
  value: T;
  private writable = true;

  constructor(
    private readonly path: string,
    private readonly version: number,
    schema: ZodType<T>,
    private readonly onProblem: (text: string) => void,
  ) {
    this.value = schema.parse({});
    try {
      if (!existsSync(path)) return;
      const json = parseJson(readText(path)) as { version?: number };
      if (Number(json?.version) > version) throw new InputError('it is from a newer Camscope');
      this.value = validate(schema, json, 'file');
    } catch (error) {
      this.writable = false;
      onProblem(`${path} was left alone, and changes to it will not be kept: ${messageOf(error)}`);
    }
  }

  save(): void {
    try {
      if (this.writable)
        writeAtomically(this.path, `${JSON.stringify({ version: this.version, ...this.value }, null, 2)}\n`);
    } catch (error) {
      this.onProblem(messageOf(error));
    }
  }
}
