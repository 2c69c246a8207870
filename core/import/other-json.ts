import { InputError } from '../../protocol/errors';
import { isObject } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import { parseAsWritten } from '../../protocol/parse';
import { GAME_SCHEMAS } from '../../protocol/schemas';
import type { InputFile } from '../source';
import { quoted } from './lines';

const NOT_OURS = 'neither a glTF nor a camera log, which has one object a line, such as {"type":"frame",…}';
/** Enough to know a file by. */
const KEYS_NAMED = 4;

/** Tells a camera log from JSON of other kinds, and says what those are. `lines` are the file's first. */
export async function kindOfJson(file: InputFile, lines: string[]): Promise<'log' | 'gltf'> {
  if (/^\{\s*"traceEvents"/.test(lines.slice(0, 2).join(''))) {
    throw new InputError('the file is a Chrome trace, which holds no camera poses');
  }
  const first = parsed(lines[0]);
  // GeoJSON and JSON Schema have a type too, but a log of one line is a frame or a level.
  if (
    isObject(first) &&
    'type' in first &&
    (lines.length > 1 || ['frame', ...Object.keys(GAME_SCHEMAS)].includes(String(first.type)))
  ) {
    return 'log';
  }
  const isSmall = file.size <= LIMITS.messageBytes;
  const whole = isSmall ? parsed(new TextDecoder().decode(await file.read(0, file.size))) : undefined;
  if (isObject(whole) && isObject(whole.asset)) return 'gltf';
  if (whole !== undefined) throw new InputError(`the file is JSON (${describe(whole)}), but ${NOT_OURS}`);
  if (first !== undefined && !lines.some((line) => line.includes('"type"'))) {
    throw new InputError(`the file is JSON lines (the first is ${describe(first)}), but ${NOT_OURS}`);
  }
  if (/^(\[|\{$)/.test(lines[0])) throw new InputError(`the file starts as a JSON document does, and is ${NOT_OURS}`);
  // The reader of logs says which line is broken.
  return 'log';
}

function parsed(text: string): unknown {
  try {
    return parseAsWritten(text);
  } catch {
    return undefined;
  }
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (!isObject(value)) return 'a single value';
  const keys = Object.keys(value);
  if (keys.length === 0) return 'an empty object';
  return `an object with ${keys.slice(0, KEYS_NAMED).map(quoted).join(', ')}${keys.length > KEYS_NAMED ? ' and more' : ''}`;
}
