import type { ZodType } from 'zod';
import { InputError, messageOf, overLimit } from './errors';
import { readFrame } from './frame-reader';
import { isObject } from './json';
import { LIMITS } from './limits';
import type { GameMessage, LogMessage } from './messages';
import { GAME_SCHEMAS } from './schemas';
import { PROTOCOL_VERSION } from './versions';

/** The other side speaks another version of the protocol, or a file is of a newer one. */
export class VersionError extends InputError {}

/** Parses and checks one message or log line. A `type` that this version does not know gives `undefined`. */
export function parseMessage(text: string): GameMessage | undefined {
  const json = parseJson(text);
  if (!isObject(json) || typeof json.type !== 'string') throw new InputError('expected an object with a "type"');
  const { type } = json;
  if (type === 'frame') return readFrame(json);
  if (!Object.hasOwn(GAME_SCHEMAS, type)) return undefined;
  if (type === 'hello') checkVersion(json.protocol);
  const schema: ZodType<object> = GAME_SCHEMAS[type as keyof typeof GAME_SCHEMAS];
  return { type, ...validate(schema, json, type) } as GameMessage;
}

/** Whether a log keeps this message. The others only steer a live connection. */
export function isLogMessage(message: GameMessage): message is LogMessage {
  return message.type !== 'status' && message.type !== 'ran' && message.type !== 'sync';
}

export function parseJson(text: string): unknown {
  checkDepth(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON (${messageOf(error)})`);
  }
}

export function validate<T>(schema: ZodType<T>, json: unknown, what: string): T {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${[what, ...path].join('.')}: ${message.replace(/^Invalid input: /, '')}`);
}

function checkVersion(version: unknown): void {
  if (typeof version !== 'number' || version === PROTOCOL_VERSION) return;
  const remedy = version > PROTOCOL_VERSION ? 'upgrade Camscope' : "upgrade the game's agent";
  throw new VersionError(`the game uses protocol ${version} and this Camscope uses ${PROTOCOL_VERSION}: ${remedy}`);
}

const QUOTE = 34;
const BACKSLASH = 92;

/** Runs before parsing, so that deep nesting is refused before anything is built from it. */
function checkDepth(text: string): void {
  let depth = 0;
  let quoted = false;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    // Setting this bit turns square brackets into braces.
    const brace = code | 32;
    if (code === QUOTE) quoted = !quoted;
    else if (quoted) i += code === BACKSLASH ? 1 : 0;
    else if (brace === 125) depth--;
    else if (brace === 123 && ++depth > LIMITS.jsonDepth) throw overLimit('levels of JSON nesting', LIMITS.jsonDepth);
  }
}
