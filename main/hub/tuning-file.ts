import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { sameValue } from '../../core/same-value';
import type { TunedValues } from '../../core/tuning/values';
import { TUNING_VERSION, tuningJson } from '../../core/tuning/values';
import { InputError, messageOf } from '../../protocol/errors';
import { isObject } from '../../protocol/json';
import { parseJson } from '../../protocol/parse';
import { cameraPathSchema, tunedSchema } from '../../protocol/schemas';
import { inFile } from '../files/disk-file';
import { readText, writeAtomically } from '../files/stored';

const isTuned = (value: unknown): boolean => value !== null && tunedSchema.safeParse(value).success;

/** Not `z.record`, which would drop a path named `__proto__`. */
export const valuesSchema = z.custom<TunedValues>(
  (values) => isObject(values) && Object.values(values).every(isTuned),
  'expected values by path',
);

export function parseTuning(text: string): TunedValues {
  const fail = (offset: number, reason: string): InputError =>
    new InputError(`line ${text.slice(0, offset).split('\n').length}: ${reason}`);
  let json: unknown;
  try {
    json = parseJson(text);
  } catch (error) {
    if (!messageOf(error).startsWith('not valid JSON')) throw error;
  }
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  if (errors.length > 0 || !tree) {
    const words = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw fail(errors[0].offset, `not valid JSON (${words.toLowerCase()})`);
  }
  const at = (...keys: string[]): number => findNodeAtLocation(tree, keys)?.offset ?? tree.offset;
  if (!isObject(json) || typeof json.version !== 'number') throw fail(at('version'), 'expected "version": 1');
  if (json.version !== TUNING_VERSION) {
    throw fail(at('version'), `this Camscope reads version ${TUNING_VERSION} of the tuning file, not ${json.version}`);
  }
  if (!isObject(json.values)) throw fail(at('values'), 'expected "values" to be an object');
  for (const [path, value] of Object.entries(json.values)) {
    const issue = isObject(value) && 'keys' in value && cameraPathSchema.safeParse(value).error?.issues[0];
    if (issue) {
      const where = issue.path as (string | number)[];
      const offset = findNodeAtLocation(tree, ['values', path, ...where])?.offset ?? at('values', path);
      throw fail(offset, `"${path}" is not a camera path: ${where.join('.')}: ${issue.message}`);
    }
    if (!isTuned(value)) throw fail(at('values', path), `"${path}" is not a value that can be tuned`);
  }
  return json.values as TunedValues;
}

/**
 * The file that a project keeps and a game loads, as it was when last looked at. It emits `change` with the values that it had before, and
 * `read` whenever those or its `failure` may have changed.
 */
export class TuningFile extends EventEmitter {
  values: TunedValues = {};
  /** Why it could not be read. Such a file keeps its last values, and is never written over. */
  failure: string | undefined;
  private text: string | undefined;

  constructor(readonly path: string) {
    super();
    // Every game listens, if they share one file.
    this.setMaxListeners(0);
    this.look();
  }

  /** Takes in what is on disk now. It throws if that cannot be read. */
  read(): void {
    this.look();
    if (this.failure) throw new InputError(this.failure);
  }

  look(): void {
    let { values, failure } = this;
    try {
      const text = existsSync(this.path) ? readText(this.path) : tuningJson({});
      if (text === this.text && !failure) return;
      this.text = text;
      values = parseTuning(text);
      this.failure = undefined;
    } catch (error) {
      this.failure = `${messageOf(inFile(this.path, error))}. The file was left alone`;
      if (this.failure === failure) return;
    }
    this.take(values);
  }

  write(values: TunedValues): void {
    writeAtomically(this.path, tuningJson(values));
    this.text = undefined;
    this.take(values);
  }

  private take(values: TunedValues): void {
    const before = this.values;
    this.values = values;
    if (!sameValue(before, values)) this.emit('change', before);
    this.emit('read');
  }
}
